"""Every technique, in the order in which a person tries them."""

from functools import partial

from twisted_server.puzzles.techniques import (
    chains,
    fish,
    forcing,
    grave,
    locked,
    rectangles,
    singles,
    subsets,
    wings,
)
from twisted_server.puzzles.techniques.technique import Technique

LADDER = (
    Technique("hidden single in a region", "easy", 1, singles.hidden_singles_in_regions),
    Technique("hidden single in a line", "easy", 2, singles.hidden_singles_in_lines),
    Technique("naked single", "easy", 3, singles.naked_singles),
    Technique("pointing", "medium", 5, locked.pointing),
    Technique("claiming", "medium", 6, locked.claiming),
    Technique("naked pair", "medium", 8, partial(subsets.naked_subsets, count=2)),
    Technique("hidden pair", "medium", 10, partial(subsets.hidden_subsets, count=2)),
    Technique("X-wing", "hard", 12, partial(fish.fish, count=2)),
    Technique("naked triple", "hard", 14, partial(subsets.naked_subsets, count=3)),
    Technique("swordfish", "hard", 16, partial(fish.fish, count=3)),
    Technique("hidden triple", "hard", 18, partial(subsets.hidden_subsets, count=3)),
    Technique("turbot fish", "hard", 10, partial(chains.single_digit_chains, most_links=2)),
    Technique("XY-wing", "hard", 22, partial(wings.wings, cells=3, most_marks=2)),
    Technique("XYZ-wing", "hard", 24, partial(wings.wings, cells=3, most_marks=3)),
    Technique("unique rectangle", "expert", 26, rectangles.unique_rectangles),
    Technique("naked quad", "expert", 28, partial(subsets.naked_subsets, count=4)),
    Technique("jellyfish", "expert", 30, partial(fish.fish, count=4)),
    Technique("hidden quad", "expert", 32, partial(subsets.hidden_subsets, count=4)),
    Technique("WXYZ-wing", "expert", 34, partial(wings.wings, cells=4, most_marks=4)),
    Technique("bivalue universal grave", "expert", 36, grave.grave),
    Technique("X-chain", "expert", 12, partial(chains.single_digit_chains, most_links=6)),
    Technique("VWXYZ-wing", "expert", 45, partial(wings.wings, cells=5, most_marks=5)),
    Technique("alternating chain", "expert", 18, partial(chains.alternating_chains, most_links=5)),
    Technique("forcing chain", "extreme", 40, forcing.forcing_chains),
)
