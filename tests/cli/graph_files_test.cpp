#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <zlib.h>

#include <algorithm>
#include <random>
#include <set>

#include "puzzles/input/graphs/graph_file.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

class GraphFiles : public CliTest {
 protected:
  using Texts = std::vector<std::pair<std::string, std::string>>;

  // "VERTICES: A-B C-D", or the error without its folder.
  std::string outline(const std::string& name, const std::string& text,
                      const GraphFileOptions& options = {}) const {
    try {
      TextFile file(write(name, text));
      const Graph graph = read_graph_file(file, options);
      std::string edges = std::to_string(graph.vertices()) + ":";
      for (Vertex a = 0; a < graph.vertices(); ++a) {
        for (const Vertex b : graph.neighbours(a)) {
          if (a < b) edges += ' ' + graph.names()[a] + '-' + graph.names()[b];
        }
      }
      return edges;
    } catch (const std::runtime_error& error) {
      return std::string(error.what()).substr(path("").size());
    }
  }

  // Each text gives an outline that begins as expected.
  void expect_outlines(const std::string& name, const Texts& cases) const {
    for (const auto& [text, expected] : cases) {
      const std::string found = outline(name, text);
      const bool is_graph = expected[0] != 'g';
      EXPECT_EQ(is_graph ? found : found.substr(0, expected.size()), expected) << text;
    }
  }

  // The first line that solve writes, for a token that goes from a to c.
  std::string solve_on(const std::string& name, const std::string& text,
                       const std::string& keys = "") const {
    write(name, text);
    const Result result =
        run({"solve", "-q",
             write("puzzle.toml", absl::StrCat("puzzle = 'tokens'\nstart = ['a']\ngoal = ['c']\n",
                                               "graph = '", name, "'\n", keys))});
    return result.err + result.out.substr(0, result.out.find('\n'));
  }

  std::string gzipped(const std::string& text) const {
    gzFile file = gzopen(path("packed").c_str(), "wb");
    gzwrite(file, text.data(), text.size());
    gzclose(file);
    return read("packed");
  }
};

TEST_F(GraphFiles, ALargeFileKeepsEveryEdgeAndLineNumber) {
  std::mt19937 chance(4);
  std::set<Edge> edges;
  std::string text = "p 300 40000\r\n";
  for (int line = 0; line < 40'000; ++line) {
    const Vertex a = chance() % 300;
    const Vertex b = (a + 1 + chance() % 299) % 300;
    edges.emplace(std::min(a, b) + 1, std::max(a, b) + 1);
    text += absl::StrCat("e ", a + 1, " ", b + 1, "\r\n");
  }
  std::string expected = "300:";
  for (const auto& [a, b] : edges) absl::StrAppend(&expected, " ", a, "-", b);
  EXPECT_TRUE(outline("g.col", text) == expected);
  EXPECT_TRUE(has(outline("g.col", text + "x"), "g.col:40002: "));
}

TEST_F(GraphFiles, Graph6AndSparse6) {
  for (const auto& [text, expected] : Texts{{"DQc", "5: 0-2 0-4 1-3 3-4"},
                                            {">>graph6<<DQc\r\n\r\n", "5: 0-2 0-4 1-3 3-4"},
                                            {":Fa@x^\n", "7: 0-1 0-2 1-2 5-6"},
                                            {"@\n", "1:"},
                                            {"~??~" + std::string(325, '?') + "G", "63: 61-62"},
                                            {"DQ\n", "g:1: the line is cut off"},
                                            {"DQcc\n", "g:1: the line is too long"},
                                            {":Fa@x", "g:1: the line may be cut off"},
                                            {"~?", "g:1: the line is cut off"},
                                            {"~~~~~~~~", "g:1: a graph can have at most"},
                                            {"DQc\nDQc\n", "g:2: a second graph"}}) {
    EXPECT_EQ(outline("g", text).substr(0, expected.size()), expected);
  }
  EXPECT_TRUE(has(outline("g.g6", "D1c"), "g.g6:1: expected graph6 or sparse6"));
}

TEST_F(GraphFiles, DimacsWithItsOptionalLines) {
  expect_outlines("g", {{"c by its lines\np edge 3 1\ne 1 3", "3: 1-3"},
                        {"p edge 2 1\nd 2 L2\nv 1 0 0\nx MINLENGTH 1\nn 1 5\ne 1 2", "2: 1-2"},
                        {"p edge 2 1\na 1 2", "g:2: expected a DIMACS line"}});
}

TEST_F(GraphFiles, ListsPartedBySpaces) {
  expect_outlines(
      "g",
      {{"# a path\nc  p # first\n% then this\np e", "3: c-p p-e"},
       {"0 1 {}\n1 2 {'weight': 2, 'color': '#f00', 'at': {'x': 1}}", "3: 0-1 1-2"},
       {"\"back door\" a-1\na-1 v.2\nv.2 -3\n-3 \"C#\"", "5: back door-a-1 a-1-v.2 v.2--3 -3-C#"},
       {"u v\nv w", "3: u-v v-w"},
       {"#source target\n1 2", "2: 1-2"},
       {"from to\nhall kitchen\nattic loft", "4: hall-kitchen attic-loft"},
       {"a b\nb c 0.5", "g:2: this row has 3 cells"},
       {"a b 1\nb c 2", "g:1: an edge has two vertices, but this row has 3"},
       {"Edges\na b", "g:1: an edge has two vertices, but this row has 1"},
       {"1: 2\n2: 3", "g:1: '1:' has punctuation"},
       {"a b\nb c#stairs", "g:2: 'c#stairs' has punctuation"},
       {"1 2\n2 3,", "g:2: '3,' has punctuation"},
       {"a b\nb b", "g:2: the edge from vertex 'b' to itself"},
       {"# nothing\n", "g:1: the file holds no edges"},
       {"", "g:1: the file is empty"}});
}

TEST_F(GraphFiles, AFileHasOneSeparator) {
  expect_outlines("g",
                  {{"\uFEFFfrom;to \r\n\r\nback door;café \r\nfrom;to\r\ncafé;a, b",
                    "3: back door-café café-a, b"},
                   {"# Nodes: 3\n# FromNodeId\tToNodeId\n0\t1\n1\t2", "3: 0-1 1-2"},
                   {"a,b,{}\nb,c,{'a': 2, 'b': 3}", "3: a-b b-c"},
                   {",a,,b\n,,,\n,b,,c", "3: a-b b-c"},
                   {"a,pipe 5\"\npipe 5\",c", "3: a-pipe 5\" pipe 5\"-c"},
                   {"a,b\nb c", "g:2: this row has 1 cell where commas"},
                   {"a,b\nb;c", "g:2: this row has 1 cell"},
                   {"a\tb\nb\t\tc", "g:2: this row has 3 cells"},
                   {"a;b,c", "g:1: semicolons or commas could separate the cells; set 'separator'"},
                   {"1: 2,3\n2: 3,4", "g:1: '1: 2' has punctuation"},
                   {"1,2,\n1,,3", "g:2: an end of this edge is empty"}});
  expect_outlines("g.csv", {{"hall,Room # 1\nRoom # 2,hall", "3: hall-Room # 1 hall-Room # 2"},
                            {"a:1,\"b,\"\"c\"\"\"\n\"a:1\" , d", "3: a:1-b,\"c\" a:1-d"},
                            {"Level 1\n1,2\n2,3", "g.csv:1: an edge has two vertices"},
                            {"a,\"b\nb,c", "g.csv:1: a quote is not closed"},
                            {"a,\"b\"c", "g.csv:1: text follows a closing quote"}});
  expect_outlines("g.tsv", {{"Paris, TX\tDallas\nDallas\tWaco", "3: Paris, TX-Dallas Dallas-Waco"},
                            {"a\tb\t\nc\t\tclosed", "g.tsv:2: an end of this edge is empty"},
                            {"a\tb\t\n\tc\td", "g.tsv:2: an end of this edge is empty"}});
}

TEST_F(GraphFiles, FurtherColumnsNeedAKnownHeading) {
  expect_outlines("g.csv",
                  {{"Source,Target,Type,Weight\na,b,Undirected,1\nb,c,Undirected,1", "3: a-b b-c"},
                   {"\"\",\"to\",\"note\",\"from\"\n1,a,\"two\nlines, c\",b\n2,b,,c", "3: a-b b-c"},
                   {"Source,Target,Type\na,b,Directed", "g.csv:2: its edges are directed"},
                   {"from,to,source,target\na,b,c,d", "g.csv:1: an edge has two vertices"},
                   {"a,b,\nb,c,note", "g.csv:2: an edge has two vertices"}});
}

TEST_F(GraphFiles, WhatCouldBeMisreadIsRefused) {
  expect_outlines(
      "g", {{"Von,Nach\na,b\nb,c", "g:1: 'Von Nach' could be a heading or an edge"},
            {"u v\n1 2\n2 3", "g:1: 'u v' could be a heading or an edge"},
            {"0,1\na,b\nb,c", "g:1: '0 1' could be a heading or an edge"},
            {"node1 node2\nnode3 node4", "g:1: 'node1 node2' could be a heading"},
            {"# flow\nsource,target\nsource,a", "g:2: 'source target' could be a heading"},
            {"4 2\n1 2\n2 1\n1 4\n4 1", "g:1: '4 2' could be a heading or an edge"},
            {"3,2\na,b\nb,c", "g:1: '3 2' could be a heading or an edge"},
            {"Level 1\n1 2\n2 3", "g:1: 'Level 1' could be a title or an edge"},
            {"1 2\n2 3\nTotal 2", "g:3: 'Total 2' could be a title or an edge"},
            {"a,b\nsource,target\nb,c", "g:2: 'source target' could be a title or an edge"},
            {"a,b\nb,d\n#7,b\n#7,c", "g:3: '#7,b' could be a comment or an edge"},
            {"a,b\n# 7,b", "g:2: '# 7,b' could be a comment or an edge"},
            {"%t b {}\nb a {}", "g:1: '%t b {}' could be a comment or an edge"},
            {"a,b\nb,NA\nc,NA", "g:2: 'NA' could be a missing value"},
            {"from\tto\tx\na\tb\t\"narrow\nb\tc\t36\"", "g:2: a quote is still open on line 3"},
            {"from,to,,from,to\na,b,,b,c", "g:1: an edge has two vertices"},
            {"from,to,x\na,#1,x\n#1,b,y,z", "g:3: '#1,b,y,z' could be a comment or an edge"},
            {"Floor 1\n1 3\nFloor 2\n2 5", "g:1: 'Floor 1' could be a title or an edge"},
            {"a -> b, c", "g:1: 'a -> b' has punctuation"},
            {"a\tb c\nb\ta\nc\ta", "g:2: 'b' and 'b c' could be one vertex or two"},
            {"# Directed graph: web\n1 2", "g:1: its edges are directed"},
            {"from,to,weight\na,b,0.0", "g:2: a weight of 0 could mean no edge"},
            {"% bip unweighted\n1 2", "g:1: KONECT numbers the two sides"},
            {"% asym unweighted\n1 2", "g:1: its edges are directed"},
            {"a,b\nb\u00A0,c", "g:2: the name 'b\u00A0' begins or ends with a no-break space"},
            {"a,b\n\uFEFFb,c", "g:2: the name '\uFEFFb' begins or ends with a byte order mark"},
            {"a b\nb caf\xE9", "g:2: a name is not in UTF-8"},
            {std::string("\xFF\xFEx\0 \0y\0", 8), "g: not UTF-8 text: it holds zero bytes"}});
}

TEST_F(GraphFiles, NamesThatDifferOnlyInSpellingAreRefusedUnlessBothAreListed) {
  for (const auto& [one, other] : Texts{{"Den", "den"},
                                        {"ÉTÉ", "été"},
                                        {"DEN", "Den"},
                                        {"2.0", "2"},
                                        {"02", "2"},
                                        {"2.00E+01", "20"},
                                        {"“b”", "b"},
                                        {"b)", "(b"},
                                        {"b // stairs", "b"},
                                        {"b # 1", "b"},
                                        {"b # up", "b # down"},
                                        {"b#up", "b"},
                                        {"b % up", "b"},
                                        {"b.", "b"},
                                        {"ｂ", "b"}}) {
    const std::string edges = absl::StrCat("a,", one, "\n", other, ",c");
    EXPECT_TRUE(has(solve_on("g.csv", edges), "could be one vertex or two"));
    EXPECT_TRUE(has(solve_on("g.csv", edges, absl::StrCat("vertices = ['", one, "']")), "or two"));
    EXPECT_TRUE(
        has(solve_on("g.csv", edges, absl::StrCat("vertices = ['", one, "', '", other, "']")),
            "Unsolvable"));
  }
  EXPECT_EQ(outline("g", "1,v\nv,v'\nv',1.1\n1.1,1.10\n1.10,-1\n-1,w"),
            "7: 1-v v-v' v'-1.1 1.1-1.10 1.10--1 -1-w");
}

TEST_F(GraphFiles, TheKeyThatARefusalNamesSettlesIt) {
  struct Case {
    std::string text, key, value;
  };
  for (const auto& [text, key, value] :
       std::vector<Case>{{"a;b,x\nb,x;c", "separator", "';'"},
                         {"a|1\n1|c", "separator", "'|'"},
                         {"a\tb\nb c", "separator", "'space'"},
                         {"Von Nach\na b\nb c", "heading", "true"},
                         {"x y\na b\nb c", "heading", "false"},
                         {"5 a b\n6 b c", "columns", "[2, 3]"},
                         {"Nr,Von,Nach\n1,a,b\n2,b,c", "columns", "['von', 'nach']"},
                         {"#a c\na b\nb c", "comments", "true"},
                         {"a,#7\n#7,c", "comments", "false"},
                         {"a b:1\nb:1 c\nc B:1", "exact_names", "true"},
                         {"from,to,type\nb,a,directed\nb,c,directed", "undirected", "true"}}) {
    EXPECT_TRUE(has(solve_on("g.txt", text), key)) << text;
    EXPECT_EQ(solve_on("g.txt", text, absl::StrCat(key, " = ", value)),
              "Solved in 2 moves (optimal).");
  }
  EXPECT_TRUE(has(run({"solve", short_walk(), "--set=heading=true"}).err, "needs 'graph'"));
  EXPECT_TRUE(has(solve_on("g.txt", "a c", "columns = [1, 3]"), "this row has 2 cells"));
}

// Whatever the names, a table that is written by the rules of CSV reads back, or is refused.
TEST_F(GraphFiles, NoTableIsReadAsAnotherGraph) {
  const std::vector<std::string> pieces{"a", "b", "7", " ", ",", ";", "#", "%", "\"", ":", "{}"};
  std::mt19937 chance(12);
  int accepted = 0;
  for (int round = 0; round < 1500; ++round) {
    const char separator = ",\t "[round % 3];
    std::vector<std::string> names, cells;
    while (names.size() < 4) {
      std::string name;
      for (int left = 1 + chance() % 3; left > 0; --left) name += pieces[chance() % pieces.size()];
      if (name != trimmed(name) || std::ranges::count(names, name) != 0) continue;
      names.push_back(name);
      const bool is_quoted = name.find_first_of(separator == ' '   ? " \",;"
                                                : separator == ',' ? "\","
                                                                   : "\"") != std::string::npos;
      cells.push_back(is_quoted ? '"' + absl::StrReplaceAll(name, {{"\"", "\"\""}}) + '"' : name);
    }
    std::string text;
    std::string expected = "4:";
    for (int at = 1; at < 4; ++at) {
      text += cells[at - 1] + separator + cells[at] + '\n';
      absl::StrAppend(&expected, " ", names[at - 1], "-", names[at]);
    }
    const std::string found = outline(std::array{"g.csv", "g.tsv", "g.txt"}[round % 3], text);
    if (found[0] == 'g') continue;
    EXPECT_EQ(found, expected) << text;
    ++accepted;
  }
  EXPECT_GT(accepted, 300);
}

TEST_F(GraphFiles, Graphml) {
  const auto graph = [](const std::string& kind, const std::string& inside) {
    return "<?xml version='1.0'?>\n<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>"
           "<key id='d'/><graph edgedefault='" +
           kind + "'>\n" + inside + "</graph></graphml>";
  };
  const std::string nodes = "<node id='a&amp;b'><data key='d'><node/></data></node><node id='A'/>";
  const std::string edge = "<edge source='A' target='a&amp;b'/>";
  const std::string whole = graph("undirected", nodes + edge);
  expect_outlines("g",
                  {{whole, "2: a&b-A"},
                   {graph("undirected", edge + nodes + "<node id='c'/>"), "3: A-a&b"},
                   {graph("directed", nodes + edge), "g:3: its edges are directed"},
                   {graph("undirected", edge), "g:3: no <node> has the id 'A'"},
                   {graph("undirected", "<node id='a'><graph/></node>"), "g:3: a second graph"},
                   {graph("undirected", "<hyperedge/>"), "g:3: a <hyperedge> cannot be read"},
                   {whole.substr(0, whole.size() - 18), "g:3: not valid XML"},
                   {"<?xml version='1.0'?><svg/>", "g:1: this XML is not GraphML"}});
}

TEST_F(GraphFiles, AFormatThatIsNotReadIsNamed) {
  expect_outlines("g", {{"graph [\n node [ id 0 ]\n]", "g: this is GML"},
                        {"graph G {\n a -- b\n}", "g: this is Graphviz DOT"},
                        {"*Vertices 2\n*Edges\n1 2", "g: this is Pajek"},
                        {"%%MatrixMarket matrix\n2 2 1\n1 2", "g: this is Matrix Market"},
                        {"{\n \"nodes\": []}", "g: this is JSON"},
                        {"<?xml version='1.0'?>\n<gexf/>", "g: this is GEXF"},
                        {"PK\x03\x04", "g: this is a zip archive"},
                        {"graph a {}\na b {}", "3: graph-a a-b"}});
  expect_outlines("g.tgf", {{"1 a\n2 b\n#\n1 2", "g.tgf: this is Trivial Graph Format"}});
}

TEST_F(GraphFiles, AGraphInPlaceOfAConfigIsToldSo) {
  for (const auto& [name, text] : Texts{{"g.csv", "a,b"},
                                        {"g.txt", "1 2"},
                                        {"g.g6", "DQc"},
                                        {"g.xml", "<?xml version='1.0'?><graphml/>"}}) {
    EXPECT_TRUE(has(run({"solve", write(name, text)}).err, "not a config"));
  }
  EXPECT_TRUE(has(run({"solve", path("g.g6"), write("t.dat", "s 1\nt 2")}).err, "this is graph6"));
}

TEST_F(GraphFiles, GzipIsReadWholeOrRefused) {
  const std::string first = gzipped("a b\n");
  const std::string both = first + gzipped("b c\n");
  EXPECT_EQ(outline("g.gz", both), "3: a-b b-c");
  EXPECT_TRUE(has(outline("g.gz", first + "b c\n"), "other data follows"));
  for (std::size_t size = 2; size < both.size(); ++size) {
    if (size == first.size()) continue;
    EXPECT_TRUE(has(outline("g.gz", both.substr(0, size)), "cut off")) << size;
  }
  std::string damaged = both;
  damaged[both.size() - 6] ^= 1;
  EXPECT_TRUE(has(outline("g.gz", damaged), "damaged"));
}

TEST_F(GraphFiles, NoEdgeIsLostToAHeading) {
  const std::vector<std::string> names{"node1", "node2", "node3", "source", "target", "from", "to"};
  std::mt19937 chance(8);
  int accepted = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> path = names;
    std::ranges::shuffle(path, chance);
    path.resize(3 + chance() % 5);
    std::string text;
    std::string expected = absl::StrCat(path.size(), ":");
    for (std::size_t at = 1; at < path.size(); ++at) {
      absl::StrAppend(&text, path[at - 1], round % 2 == 0 ? " " : ",", path[at], "\n");
      absl::StrAppend(&expected, " ", path[at - 1], "-", path[at]);
    }
    const std::string read = outline("g", text);
    if (read == expected) {
      ++accepted;
    } else {
      EXPECT_TRUE(has(read, "could be a heading or an edge")) << text;
    }
  }
  EXPECT_GT(accepted, 200);
}

TEST_F(GraphFiles, VerticesThatLookAlikeAreRefused) {
  const auto solve = [&](const std::string& edges) {
    write("edges.csv", edges);
    return run(
        {"solve", write("puzzle.toml",
                        "puzzle = 'tokens'\ngraph = 'edges.csv'\nstart = ['a']\ngoal = ['b']")});
  };
  for (const char* edges :
       {"a,caf\u00E9\ncafe\u0301,b\nb,c\na,d", "a,New\u00A0York\nNew York,b\nb,c\na,d",
        "a,New\u202FYork\nNew York,b\nb,c\na,d", "a,New  York\nNew York,b\nb,c\na,d",
        "a,x\u3000\nx,b\nb,c\na,d", "a,x\u200By\nx\u00ADy,b\nb,c\na,d"}) {
    const Result result = solve(edges);
    EXPECT_EQ(result.code, 2);
    EXPECT_TRUE(has(result.err, "two vertices look like") || has(result.err, "vertex or two"));
  }
  EXPECT_TRUE(has(solve("a,cafe\u0301\ncafe\u0301,cafe\ncafe,b").out, "in 3 moves"));
}

TEST_F(GraphFiles, AnEdgeOfAnotherKindAddsNoVertexUnasked) {
  write("g.col", "p edge 3 2\ne 1 2\ne 2 3");
  const std::string config =
      write("puzzle.toml",
            "puzzle = 'tokens'\ngraph = 'g.col'\nstart = [1]\ngoal = [3]\nblock_only = [[2, 33]]");
  EXPECT_TRUE(has(run({"solve", config}).err, "puzzle.toml:5: the graph has no vertex '33'"));
  EXPECT_EQ(run({"solve", config, "--set=vertices=[33]"}).code, 0);
}

TEST_F(GraphFiles, AGzipBombIsRefusedBeforeItsEnd) {
  const std::string member = gzipped(std::string(1 << 20, '#') + '\n');
  std::string bomb;
  for (int copy = 0; copy < 4096; ++copy) bomb += member;
  EXPECT_TRUE(has(outline("g.col.gz", bomb), "unpacks to more than 100 times its size"));
}

}  // namespace
}  // namespace geodesic::cli
