import json

STATE = {"kitchen": False, "porch": False}

TOOL_SPECS = [{
    "type": "function",
    "name": "set_light",
    "description": "Switch a light on or off",
    "parameters": {
        "type": "object",
        "properties": {"room": {"type": "string"}, "on": {"type": "boolean"}},
        "required": ["room", "on"],
    },
}]


def dispatch(name, args):
    if name != "set_light":
        return "unknown tool"
    STATE[args["room"]] = args["on"]
    return json.dumps(STATE)
