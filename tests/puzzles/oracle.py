"""Solutions from CP-SAT, with each rule written again from its JSON. It shares no engine code."""

from itertools import combinations, groupby, pairwise, product

from msgspec import to_builtins
from ortools.sat.python import cp_model


class Model:
    """A method for each type of rule takes that rule's fields."""

    def __init__(self, puzzle):
        self.size, self.regions = size, regions = puzzle.size, puzzle.regions
        self.model = cp_model.CpModel()
        self.x = [self.model.new_int_var(given or 1, given or size, "") for given in puzzle.givens]
        self.cells = range(size * size)
        for house_of in (lambda c: c // size, lambda c: c % size, regions.__getitem__):
            for number in range(size):
                self.extra_region([cell for cell in self.cells if house_of(cell) == number])
        for rule in to_builtins(puzzle.rules):
            getattr(self, rule.pop("type"))(**rule)

    def total(self, cells):
        return sum(self.x[cell] for cell in cells)

    def apart(self, *distances):
        for a, b in combinations(self.cells, 2):
            if (
                abs(a // self.size - b // self.size),
                abs(a % self.size - b % self.size),
            ) in distances:
                yield a, b

    def pair(self, cells, allows):
        pairs = [each for each in product(range(1, self.size + 1), repeat=2) if allows(*each)]
        self.model.add_allowed_assignments([self.x[cell] for cell in cells], pairs)

    def unmarked(self, exempt, forbids):
        for edge in set(self.apart((0, 1), (1, 0))) - set(exempt):
            self.pair(edge, lambda a, b: not forbids(a, b) and not forbids(b, a))

    def flag(self, if_true, if_false):
        flag = self.model.new_bool_var("")
        self.model.add(if_true).only_enforce_if(flag)
        self.model.add(if_false).only_enforce_if(~flag)
        return flag

    def extra_region(self, cells):
        self.model.add_all_different(self.x[cell] for cell in set(cells))

    diagonal = extra_region

    def disjoint_groups(self):
        boxes = [[c for c in self.cells if self.regions[c] == box] for box in range(self.size)]
        for place in range(self.size):
            self.extra_region([box[place] for box in boxes])

    def anti_knight(self):
        for a, b in self.apart((1, 2), (2, 1)):
            self.model.add(self.x[a] != self.x[b])

    def anti_king(self):
        for a, b in self.apart((1, 1)):
            self.model.add(self.x[a] != self.x[b])

    def non_consecutive(self, exempt=()):
        self.unmarked(exempt, lambda a, b: a == b + 1)

    def negative_ratio(self, exempt=(), ratio=2):
        self.unmarked(exempt, lambda a, b: a == b * ratio)

    def negative_xv(self, exempt=()):
        self.unmarked(exempt, lambda a, b: a + b in (5, 10))

    def little_killer(self, cells, sum):
        self.model.add(self.total(cells) == sum)

    xv = little_killer

    def cage(self, cells, sum=None):
        self.extra_region(cells)
        if sum is not None:
            self.little_killer(cells, sum)

    def restricted(self, cells, digits):
        self.model.add_linear_expression_in_domain(
            self.x[cells[0]], cp_model.Domain.from_values(list(digits))
        )

    def odd(self, cells):
        self.restricted(cells, range(1, 17, 2))

    def even(self, cells):
        self.restricted(cells, range(2, 17, 2))

    def thermometer(self, cells):
        for a, b in pairwise(cells):
            self.model.add(self.x[a] < self.x[b])

    def arrow(self, cells, circle):
        number = 0
        for cell in circle:
            number = 10 * number + self.x[cell]
        self.model.add(self.total(cells[1:]) == number)

    def white_dot(self, cells, difference=1):
        self.pair(cells, lambda a, b: abs(a - b) == difference)

    def black_dot(self, cells, ratio=2):
        self.pair(cells, lambda a, b: a == b * ratio or b == a * ratio)

    def sandwich(self, cells, sum):
        """An automaton: 0 before the first end, 1 and up for the sum so far, and then done."""
        done, ends = sum + 2, (1, self.size)
        moves = [(0, end, 1) for end in ends] + [(sum + 1, end, done) for end in ends]
        for digit in range(2, self.size):
            moves += [(0, digit, 0), (done, digit, done)]
            moves += [(state, digit, state + digit) for state in range(1, done - digit)]
        self.model.add_automaton([self.x[cell] for cell in cells], 0, [done], moves)

    def clone(self, cells, copy):
        for a, b in zip(cells, copy, strict=True):
            self.model.add(self.x[a] == self.x[b])

    def palindrome(self, cells):
        self.clone(cells, cells[::-1])

    def between(self, cells):
        first, *inner, last = (self.x[cell] for cell in cells)
        rises = self.flag(first < last, first >= last)
        for each in inner:
            for low, high, when in ((first, last, rises), (last, first, ~rises)):
                self.model.add(low < each).only_enforce_if(when)
                self.model.add(each < high).only_enforce_if(when)

    def minimum(self, cells, order=1):
        for a, b in self.apart((0, 1), (1, 0)):
            if (a in cells) != (b in cells):
                self.thermometer(((a, b) if a in cells else (b, a))[::order])

    def maximum(self, cells):
        self.minimum(cells, order=-1)

    def quadruple(self, cells, digits):
        for digit in set(digits):
            holding = [self.flag(self.x[cell] == digit, self.x[cell] != digit) for cell in cells]
            self.model.add(sum(holding) >= digits.count(digit))

    def renban(self, cells):
        self.extra_region(cells)
        for a, b in product(cells, repeat=2):
            self.model.add(self.x[a] - self.x[b] < len(set(cells)))

    def whispers(self, cells, difference):
        for edge in pairwise(cells):
            self.pair(edge, lambda a, b: abs(a - b) >= difference)

    def region_sum(self, cells):
        if cells[0] == cells[-1]:  # a loop: begin it where it enters a region
            cells = cells[1:]
            regions = [self.regions[cell] for cell in cells]
            start = next((at for at in range(len(cells)) if regions[at] != regions[at - 1]), 0)
            cells = cells[start:] + cells[:start]
        sums = [self.total(run) for _, run in groupby(cells, self.regions.__getitem__)]
        for one, other in pairwise(sums):
            self.model.add(one == other)

    def zipper(self, cells):
        sums = [self.total((cells[at], cells[-1 - at])) for at in range(len(cells) // 2)]
        if len(cells) % 2:
            sums.append(self.x[cells[len(cells) // 2]])
        for one, other in pairwise(sums):
            self.model.add(one == other)


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables, most):
        super().__init__()
        self.variables, self.most, self.found = variables, most, set()

    def on_solution_callback(self):
        self.found.add(tuple(map(self.value, self.variables)))
        if len(self.found) >= self.most:
            self.stop_search()


def one_core_solver(seconds):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.max_time_in_seconds = seconds
    return solver


def oracle_solutions(puzzle, most=2, seconds=60):
    """Up to `most` solutions. Raises `TimeoutError`."""
    model, solver = Model(puzzle), one_core_solver(seconds)
    solver.parameters.enumerate_all_solutions = True
    collector = Collector(model.x, most)
    status = solver.solve(model.model, collector)
    if len(collector.found) < most and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise TimeoutError(solver.status_name(status))
    return collector.found


def by_solving_twice(puzzle, seconds=60):
    """Up to two solutions, with the whole presolve, which enumerating limits."""
    model, found = Model(puzzle), set()
    while len(found) < 2:
        solver = one_core_solver(seconds)
        status = solver.solve(model.model)
        if status == cp_model.INFEASIBLE:
            break
        if status != cp_model.OPTIMAL:
            raise TimeoutError(solver.status_name(status))
        found.add(solution := tuple(map(solver.value, model.x)))
        model.model.add_forbidden_assignments(model.x, [solution])
    return found
