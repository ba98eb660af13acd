# Copied from ../javascript by `python -m tools.pack`.
# One of an interaction's steps: picked by position, or the variable of a loop or a callback over them all.
id: gia-step-tsx
language: tsx
rule:
  any: [kind: identifier, regex: steps]
  all:
    - inside: {stopBy: end, kind: 'function_declaration, program', regex: steps}
    - matches:
        gia-value-tsx:
          IS:
            any:
              - {kind: subscript_expression, has: {field: object, matches: steps}}
              - {kind: call_expression, has: {field: function, regex: '\.(?:at|pop)$', matches: method}}
              - {kind: for_in_statement, has: {field: right, matches: steps}}
              - nthChild: 1
                inside:
                  stopBy: {not: {kind: 'formal_parameters, arrow_function'}}
                  kind: arguments
                  inside:
                    has:
                      field: function
                      regex: '\.(?:map|flatMap|forEach|filter|find|findLast|some)$'
                      matches: method

utils:
  field: {regex: '^["'']?steps["'']?$', matches: {gia-field-tsx: {OF: {matches: gia-interaction-tsx}}}}
  steps:
    matches:
      gia-value-tsx:
        IS: {any: [matches: field, {kind: 'member_expression, subscript_expression', has: {matches: field}}]}
  method: {kind: member_expression, has: {field: object, matches: steps}}
