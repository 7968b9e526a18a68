"""Draws a puzzle's rules as SVG, for the pages that run no script.

A rule describes its look in the `shapes` of this package, which knows no rule. `figure` lays all
of a puzzle's shapes out together, so that they make room for each other, and turns them into
`marks`: paths and labels. Their colours and widths are in `static/ninefold/rules.css`.

`webclient/rules/drawing` does the same for the browser, file for file, and a test holds the two
to the same marks.
"""
