"""Every limit of the product. The "Limits" section of docs/configuration.md lists the same, which a test checks."""

MEGABYTE = 1_000_000

# Past one of these, a file gets GIA001.

CODE_SIZE = 4 * MEGABYTE
FILE_SIZE = 256 * MEGABYTE  # A notebook's saved outputs, or a page's inline images, can dwarf its code.
NESTING = 2000
FUNCTION_NESTING = 10  # A function counts as this many levels, since each one searches the text of all inside it.
INDENT_LEVELS = 200  # Twice what CPython accepts. The parser aborts the whole process at 511.
# A bundle's line has a great many nodes, and the position of each costs time in proportion to its column.
# A limit on length would also refuse an inline image.
PARENTHESES_ON_LINE = 20_000
YAML_NESTING = 100  # On deep nesting the loader that is written in C crashes, and the other takes minutes.
# The work of one analysis. A step is one label along one edge, or one object that a question visits.
STEPS_PER_NODE = 10
BASE_STEPS = 2_000_000
RETRY_STEPS = 400_000  # For a part of the files that have reached that limit. There an expression costs its steps.

# These cost no finding.

# Past this many labels, a cell takes the API's values of one kind for one value, and all unknown values for one.
LABELS_APART = 16
READABLE_LINE = 1000  # Further right, code is minified, and GIA002 would ask for a look that nobody can take.
# How far from a legacy read its alternative may stand: among this many reads of the new kind before it and after it,
# and this many statements after a variable is given either.
NEARBY_READS = 6
NEARBY_STATEMENTS = 25
# One fix can uncover another, or wait for one that it overlaps. Real files settle in two or three rounds.
FIX_ROUNDS = 10
# In a file that no formatter keeps: the lines that are wrapped, and those that show whether its author wraps any.
WRAPPED_LINES = 50
LONG_LINE_SAMPLE = 5
LAID_OUT_TOKENS = 2000  # In one statement of a script.
HANDLER_DEPTH = 3  # The calls that a fix follows from a stream handler. One further down is taken for a library's.
READS_IN_FIX = 50  # Each finding repeats its whole fix in a report, so a fix must not grow with the file.
NOQA_ROWS = 40  # How far down the end of a long Python string, or of a continued line, is looked for.

# How much is read of something that is short in real code.

RANGE_LENGTH = 500
STYLE_SAMPLE = 20_000  # A file's habits show in its first pages.
GENERATED_HEADER = 600
SHEBANG_LENGTH = 255  # All that Linux reads of the line.
# The bytes around a script's last `sys.path`, in which a string may name a folder that it adds.
BEFORE_SYS_PATH = 1000
AFTER_SYS_PATH = 200

# The files that mention the API are analysed in parts, each of which can read any file.

UNSPLIT_SIZE = 150_000  # Less does not pay for starting processes.
PART_SIZE = 25_000
PARTS = 32
# Under flake8, a file that leads to more files than this takes its findings from one analysis of its whole project.
PLUGIN_IMPORTS = 25

# The scope of a search. Away from the files that make or import a value of the API, it passes this many imports, and
# functions in a row, that have no word that a rule asks about. A word that any provider's code has, such as `role`,
# takes it one import further.
HUB_IMPORTS = 80
IMPORTS_WITHOUT_WORDS = 1
FUNCTIONS_WITHOUT_WORDS = 2
IMPORTS_FOR_COMMON_WORDS = 2
