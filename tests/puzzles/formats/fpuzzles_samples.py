"""Each key of f-puzzles, spelt out here and not taken from our own writer, and its rules."""

PAIR, LINE = ["R1C1", "R1C2"], [["R1C1", "R1C2", "R2C3"]]
ON_LINE = {"cells": [0, 1, 11]}
MAPPINGS = [
    ({"diagonal+": True}, [{"type": "diagonal", "cells": [*range(8, 73, 8)]}]),
    ({"diagonal-": True}, [{"type": "diagonal", "cells": [*range(0, 81, 10)]}]),
    ({"antiknight": True, "antiking": False, "odd": []}, [{"type": "anti_knight"}]),
    ({"antiking": True}, [{"type": "anti_king"}]),
    ({"disjointgroups": True}, [{"type": "disjoint_groups"}]),
    (
        {"nonconsecutive": True, "negative": ["ratio"], "ratio": [{"cells": PAIR[::-1]}]},
        [
            {"type": "non_consecutive", "exempt": [[0, 1]]},
            {"type": "negative_ratio", "exempt": [[0, 1]]},
            {"type": "black_dot", "cells": [0, 1]},
        ],
    ),
    (
        {"negative": ["xv"], "xv": [{"cells": PAIR, "value": "v"}]},
        [{"type": "negative_xv", "exempt": [[0, 1]]}, {"type": "xv", "cells": [0, 1], "sum": 5}],
    ),
    (
        {"killercage": [{"cells": PAIR, "value": "7"}, {"cells": LINE[0], "value": ""}]},
        [{"type": "cage", "cells": [0, 1], "sum": 7}, {"type": "cage", **ON_LINE}],
    ),
    ({"extraregion": [{"cells": LINE[0]}]}, [{"type": "extra_region", **ON_LINE}]),
    (
        {"odd": [{"cell": "R2C1"}], "even": [{"cell": "r1c2"}]},
        [{"type": "odd", "cells": [9]}, {"type": "even", "cells": [1]}],
    ),
    (
        {"thermometer": [{"lines": [*LINE, ["R1C2", "R1C3"]]}]},
        [{"type": "thermometer", **ON_LINE}, {"type": "thermometer", "cells": [1, 2]}],
    ),
    (
        {"arrow": [{"cells": ["R2C1", "R1C1"], "lines": LINE}]},
        [{"type": "arrow", "circle": [0, 9], **ON_LINE}],
    ),
    (
        {"difference": [{"cells": PAIR, "value": "3"}]},
        [{"type": "white_dot", "cells": [0, 1], "difference": 3}],
    ),
    (
        {"littlekillersum": [{"cell": "R4C0", "direction": "UR", "value": "9"}]},
        [{"type": "little_killer", "cells": [18, 10, 2], "sum": 9}],
    ),
    (
        {"sandwichsum": [{"cell": "R0C2", "value": "0"}, {"cell": "R2C0", "value": "5"}]},
        [
            {"type": "sandwich", "cells": [*range(1, 81, 9)], "sum": 0},
            {"type": "sandwich", "cells": [*range(9, 18)], "sum": 5},
        ],
    ),
    ({"palindrome": [{"lines": LINE}]}, [{"type": "palindrome", **ON_LINE}]),
    ({"betweenline": [{"lines": LINE}]}, [{"type": "between", **ON_LINE}]),
    ({"renban": [{"lines": LINE}]}, [{"type": "renban", **ON_LINE}]),
    ({"regionsumline": [{"lines": LINE}]}, [{"type": "region_sum", **ON_LINE}]),
    ({"zipperline": [{"lines": LINE}]}, [{"type": "zipper", **ON_LINE}]),
    ({"whispers": [{"lines": LINE}]}, [{"type": "whispers", "difference": 5, **ON_LINE}]),
    (
        {"minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}], "maximum": [{"cell": "R9C9"}]},
        [{"type": "minimum", "cells": [0, 1]}, {"type": "maximum", "cells": [80]}],
    ),
    (
        {"quadruple": [{"cells": [*PAIR, "R2C1", "R2C2"], "values": [4, 4]}]},
        [{"type": "quadruple", "cells": [0, 1, 9, 10], "digits": [4, 4]}],
    ),
    (
        {"clone": [{"cells": PAIR, "cloneCells": ["R5C5", "R5C6"]}]},
        [{"type": "clone", "cells": [0, 1], "copy": [40, 41]}],
    ),
]
