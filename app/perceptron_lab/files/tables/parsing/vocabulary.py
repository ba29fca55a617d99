"""Well-known column names and labels, in the form that `cells.folded` gives."""

TARGET_NAMES = frozenset(
    {"label", "labels", "target", "class", "classes", "output", "outcome", "y", "t", "d"}
    | {"klasse", "classe", "clase", "category", "类别", "标签"}
)
INDEX_NAMES = frozenset(
    {"id", "index", "idx", "#", "no", "no.", "nr", "nr.", "row", "rownames", "point", "obs"}
    | {"unnamed: 0", "编号", "序号"}
)
SET_NAME = "set"
TRAIN, TEST = "train", "test"

# The two sides of a question, class 0 first. A lone label takes the first pair that it is in.
PAIRS = (
    ("0", "1"),
    ("-1", "1"),
    ("1", "2"),
    ("no", "yes"),
    ("false", "true"),
    ("negative", "positive"),
    ("n", "y"),
)
