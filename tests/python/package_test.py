import itertools
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import networkx as nx

import geodesic

CONFIGS = Path(__file__).resolve().parents[2] / "configs"


def reconfiguration_graph(graph, tokens, jumps=False):
    sets = [
        frozenset(nodes)
        for nodes in itertools.combinations(graph, tokens)
        if not graph.subgraph(nodes).edges
    ]
    states = nx.empty_graph(sets)
    for a, b in itertools.combinations(sets, 2):
        if len(a ^ b) == 2 and (jumps or graph.has_edge(*(a ^ b))):
            states.add_edge(a, b)
    return states


def run(*words, text=""):
    command = [os.environ["GEODESIC"], *map(str, words), "--quiet"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


class Package(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        os.environ["XDG_CACHE_HOME"] = folder.name

    def test_answers_are_those_of_networkx_in_its_own_nodes(self):
        odd = [1, "1", (0, 0), frozenset([2]), "", " a", "é\n", 2.5]
        for seed in range(40):
            graph = nx.relabel_nodes(nx.gnm_random_graph(8, 9, seed), dict(enumerate(odd)))
            states = reconfiguration_graph(graph, 2)
            start, *_, goal = states
            puzzle = geodesic.tokens(graph, start, goal)
            result = geodesic.count(puzzle, next_moves=True)
            depths = nx.single_source_shortest_path_length(states, start)
            census = geodesic.explore(puzzle, components=True)
            self.assertEqual(census.states, len(depths))
            self.assertAlmostEqual(census.mean_distance, sum(depths.values()) / len(depths), 5)
            self.assertEqual(depths[frozenset(census.farthest[0])], census.radius)
            self.assertEqual(census.components, nx.number_connected_components(states))
            if goal not in depths:
                (self.folder / "proof").write_text(geodesic.certificate(puzzle))
                self.assertEqual(geodesic.verify(puzzle, self.folder / "proof").status, "verified")
                continue
            paths = list(nx.all_shortest_paths(states, start, goal))
            self.assertEqual((result.length, result.solutions), (depths[goal], len(paths)))
            firsts = {start ^ {move.source, move.target} for move in result.next_moves}
            self.assertEqual(firsts, {path[1] for path in paths})
            self.assertEqual(geodesic.verify(puzzle, result.moves).status, "verified")
            self.assertEqual(geodesic.verify(puzzle, list(result.moves)[1:]).status, "wrong")

    def test_every_family_is_built_from_plain_values(self):
        lights = geodesic.rules(
            {n: [False, True] for n in range(4)},
            start={n: True for n in range(4)},
            goal={n: False for n in range(4)},
            moves={f"press {n}": {"next": [n, (n + 1) % 4]} for n in range(4)},
        )
        for puzzle, length in [
            (geodesic.hanoi(disks=8, pegs=4), 33),
            (geodesic.tiles([[8, 6, 7], [2, 5, 4], [3, 0, 1]]), 31),
            (geodesic.blocks(["A.", "B."], ["..", "A."]), 2),
            (geodesic.rush_hour(["AAB", "..B", "..."]), 2),
            (geodesic.permutations([2, 0, 1], {"L": [1, 2, 0], "X": [1, 0, 2]}), 1),
            (geodesic.tokens(nx.cycle_graph(5, nx.DiGraph), [1], [0]), 4),
            (geodesic.tokens([(1, 2), (2, 3)], {"red": [1]}, {"red": [3]}), 2),
            (geodesic.load(CONFIGS / "hanoi/classic.toml", disks=4, goal="B"), 15),
            (lights, 2),
        ]:
            result = geodesic.solve(puzzle, threads=2, time_limit=60)
            self.assertEqual((result.status, result.length), ("solved", length))
            self.assertEqual(geodesic.verify(puzzle, result.moves).length, length)
        self.assertIn("<svg", geodesic.hanoi(disks=2)._repr_svg_())
        self.assertIsNone(lights._repr_svg_())

    def test_lengths_are_exact_and_moves_lazy(self):
        result = geodesic.solve(geodesic.hanoi(disks=20_000))
        self.assertTrue(result.length == 2**20_000 - 1)
        self.assertIn("solved", repr(result))
        first, second = (list(itertools.islice(result.moves, 3000)) for _ in range(2))
        self.assertEqual(first, second)
        self.assertEqual(first[0], ("A", "B", "1", None))
        self.assertEqual(len(list(geodesic.solve(geodesic.hanoi(disks=12)).moves)), 4095)

    def test_generated_puzzles_have_their_length(self):
        grid = geodesic.tokens(nx.grid_2d_graph(3, 3), [(0, 0)], [(0, 1)])
        for made in (geodesic.generate(vertices=8, moves=4), geodesic.generate(grid)):
            self.assertEqual((made.length, geodesic.solve(made.puzzle).length), (4, 4))
        self.assertIn(next(geodesic.solve(made.puzzle).moves).source, nx.grid_2d_graph(3, 3))

    def test_a_single_node_needs_no_list(self):
        path = nx.path_graph(30)
        for name in [str, int, lambda number: (number, -1)]:
            graph, start, goal = nx.relabel_nodes(path, name), name(13), name(24)
            for ends in [(start, goal), ({"red": start}, {"red": goal})]:
                self.assertEqual(geodesic.solve(geodesic.tokens(graph, *ends)).length, 11)

    def test_a_certificate_is_checked_as_it_comes(self):
        puzzle = geodesic.tokens([(1, 2), (3, 4)], [1], [3])
        self.assertEqual(geodesic.verify(puzzle, geodesic.certificate(puzzle)).status, "verified")

    def test_bad_input_raises_one_type(self):
        tower = geodesic.hanoi(disks=2)
        for call in [
            lambda: geodesic.hanoi(disks=-1),
            lambda: geodesic.hanoi(disks=object()),
            lambda: geodesic.hanoi(disks=10**30),
            lambda: geodesic.tokens(nx.path_graph(3), [0, 1], [0, 2]),
            lambda: geodesic.tokens(nx.path_graph(3), [7], [0]),
            lambda: geodesic.tokens(5, [0], [1]),
            lambda: geodesic.solve(geodesic.tokens(nx.path_graph(3), [0])),
            lambda: geodesic.load(self.folder / "missing.toml"),
            lambda: geodesic.solve("classic.toml"),
            lambda: geodesic.solve(tower, threads=0),
            lambda: geodesic.solve(tower, time_limit="1s"),
            lambda: geodesic.solve(tower, colour=1),
            lambda: geodesic.verify(tower, [1]),
            lambda: geodesic.generate(),
            lambda: geodesic.generate(vertices=8, moves=range(2, 9, 3)),
            lambda: geodesic.verify(geodesic.tokens(nx.path_graph(3), [0]), []),
            lambda: geodesic.certificate(geodesic.tokens(nx.path_graph(3), [0])),
            lambda: geodesic.tokens(nx.path_graph(5), {1: [0], "1": [2]}),
            lambda: geodesic.permutations([1, 0], {1: [1, 0], "1": [0, 1]}),
            lambda: geodesic.tokens([(0, (0, 2)), (2, (0, 2))], (0, 2)),
            lambda: geodesic.load("\udcff.toml"),
            lambda: geodesic.verify(tower, [("\ud800", 2)]),
        ]:
            self.assertRaises(geodesic.InputError, call)

    def test_a_limit_is_a_result_and_is_for_the_search_alone(self):
        huge = geodesic.hanoi(disks=30, pegs=4)
        self.assertEqual(geodesic.explore(huge, time_limit=0.05).limit, "time")
        self.assertEqual(geodesic.explore(huge, max_depth=2).layers, [1, 3, 6])
        held = b"x" * (100 << 20)
        result = geodesic.explore(geodesic.hanoi(disks=11, pegs=4), memory_limit=len(held) // 2)
        self.assertEqual(result.states, 4**11)

    def test_ctrl_c_from_another_thread_stops_it(self):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        with self.assertRaises(KeyboardInterrupt):
            geodesic.explore(geodesic.hanoi(disks=30, pegs=4), method="bfs")

    def test_it_prints_nothing(self):
        code = "import geodesic as g; m = g.solve(g.hanoi(disks=64)).moves; next(m)"
        code += "; g.explore(g.hanoi(disks=12, pegs=4))"
        done = subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, check=True)
        self.assertEqual(done.stdout + done.stderr, b"")

    def test_rows_of_a_family_are_those_of_networkx(self):
        graphs = [nx.gnm_random_graph(9, seed % 14, seed) for seed in range(30)]
        stream = b"".join(nx.to_graph6_bytes(graph, header=False) for graph in graphs).decode()
        for rule in ("slide", "jump"):
            words = ("--graphs=-", "--tokens=2..4", "--diameter", "--format=json")
            rows = run("explore", *words, f"--set=rule={rule}", text=stream).splitlines()
            self.assertEqual(len(rows), 90)
            for row in map(json.loads, rows):
                self.assertEqual(row["graph6"], stream.split()[row["line"] - 1])
                graph = graphs[row["line"] - 1]
                states = reconfiguration_graph(graph, row["tokens"], rule == "jump")
                parts = [states.subgraph(x).copy() for x in nx.connected_components(states)]
                self.assertEqual(row["sizes"], sorted(map(len, parts), reverse=True))
                self.assertEqual(row["diameter"], max(map(nx.diameter, parts), default=None))

    def test_the_whole_space_needs_no_start_and_has_no_goal(self):
        config, states = self.folder / "puzzle.toml", self.folder / "states.graphml"
        config.write_text(geodesic.tokens(nx.path_graph(5), tokens=2).to_toml(), encoding="utf-8")
        run("explore", config, "--export", states, "--all-states")
        self.assertEqual([x for _, x in nx.read_graphml(states).nodes(data="goal")], [False] * 6)

    def test_networkx_reads_the_exports(self):
        names = dict(enumerate(["a b", "#", "<&\">", "é", "e", "f", "g"]))
        graph = nx.relabel_nodes(nx.Graph([(0, 1), (1, 2), (2, 3), (4, 5), (5, 6)]), names)
        config = self.folder / "puzzle.toml"
        config.write_text(geodesic.tokens(graph, ["#", "e"]).to_toml(), encoding="utf-8")
        whole = reconfiguration_graph(graph, 2)
        own = whole.subgraph(nx.node_connected_component(whole, frozenset(["#", "e"])))
        for name, read, words, expected in [
            ("states.edges", nx.read_edgelist, [], own),
            ("states.graphml", nx.read_graphml, [], own),
            ("states.graphml", nx.read_graphml, ["--all-states"], whole),
        ]:
            run("explore", config, "--export", self.folder / name, *words)
            found = nx.relabel_nodes(read(self.folder / name), lambda x: frozenset(json.loads(x)))
            self.assertEqual(set(found), set(expected))
            self.assertEqual(set(map(frozenset, found.edges)), set(map(frozenset, expected.edges)))


if __name__ == "__main__":
    unittest.main()
