"""How much an import accepts. docs/importing.md states each figure."""

LINE_LENGTH = 4_000_000  # characters
UNPACKED_BYTES = 16 * 2**30
PACKING_RATIO = 200  # real tables pack to about a tenth, bombs to a thousandth
WHOLE_FILE_BYTES = 256 * 2**20  # of what cannot be streamed: a JSON document, or a workbook's shared texts
METADATA_BYTES = 32 * 2**20  # of an SVG, a sidecar, or one block inside a picture
PIXELS = 200_000_000
TAGS_A_PHOTO = 2_000
TAG_LENGTH = 500
NAME_LENGTH = 500  # of a user or a source
TEXT_LENGTH = 4_000  # of an id, a title, an address or a licence
SOURCES_A_FILE = 200
