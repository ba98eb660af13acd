"""What one surface has and another lacks."""

TAG_FIELDS = ("event_type", "type")


def losses(old, new, successors):
    """Each as a path: `Name`, `Name.field`, `Name.field[tag].field`, `Name.field=literal` or `Name.field: type`.

    `successors` has the renamed names and tags, so that what they hold is compared too.
    """
    comparison = Comparison(old, new, successors)
    found = []
    for name, ids in old["names"].items():
        if name not in new["names"]:
            found.append(name)
        successor = name if name in new["names"] else successors.get(name)
        if successor in new["names"] and "." not in name:
            found += comparison.between(name, ids, new["names"][successor])
    return sorted(set(found))


def members(surface, ids):
    """With the unions opened."""
    found = list(ids)
    for name in found:
        if isinstance(surface["types"].get(name), list):
            found += [member for member in surface["types"][name] if member not in found]
    return [name for name in found if not isinstance(surface["types"].get(name), list)]


def records(surface, ids):
    """By id, each with its tag."""
    found = {}
    for name in members(surface, ids):
        if (fields := surface["types"].get(name)) is not None:
            field = next((field for field in TAG_FIELDS if field in fields), None)
            tags = [tag[1:] for tag in members(surface, fields.get(field, ())) if tag.startswith("=")]
            found[name] = tags[0] if len(tags) == 1 else None
    return found


class Comparison:
    def __init__(self, old, new, successors):
        self.old, self.new, self.successors = old, new, successors
        # A public record is compared under its own name, and any other where it is first met.
        alone = ((name, members(old, ids)) for name, ids in old["names"].items() if "." not in name)
        self.homes = {ids[0]: name for name, ids in alone if len(ids) == 1 and ids[0] in old["types"]}
        self.seen = set()

    def between(self, path, old_ids, new_ids):
        before, after = members(self.old, old_ids), members(self.new, new_ids)
        if not {"str", "string", "UnrecognizedStr"}.intersection(after):
            yield from (path + name for name in before if name.startswith("=") and name not in after)
        if "datetime" in before and "datetime" not in after:
            yield f"{path}: datetime"
        olds, news = records(self.old, old_ids), records(self.new, new_ids)
        for name, tag in olds.items():
            place = f"{path}[{tag}]" if tag and len(olds) > 1 else path
            if tag and len(olds) > 1 and tag not in news.values():
                yield place
            others = [other for other in news if news[other] in (tag, self.successors.get(tag, tag)) or not tag]
            is_at_home = self.homes.get(name, path) == path or self._differs(name, others)
            if others and is_at_home and (name, *others) not in self.seen:
                self.seen.add((name, *others))
                yield from self._fields(place, name, others)
            elif not news and not {"Any", "any", "unknown", "object", "Dict", "dict"}.intersection(after):
                yield from (f"{place}.{field}" for field in self.old["types"][name])

    def _differs(self, name, others):
        """Whether this place now holds something else than the public record does, as an event's interaction."""
        home = self.homes[name]
        ids = self.new["names"].get(home) or self.new["names"].get(self.successors.get(home), ())
        return set(others).isdisjoint(members(self.new, ids)) and home == "Interaction"

    def _fields(self, place, name, others):
        for field, ids in self.old["types"][name].items():
            now = [self.new["types"][other][field] for other in others if field in self.new["types"][other]]
            if now:
                yield from self.between(f"{place}.{field}", ids, [found for ids in now for found in ids])
            else:
                yield f"{place}.{field}"
