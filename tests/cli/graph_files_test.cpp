#include <absl/strings/str_cat.h>
#include <zlib.h>

#include <algorithm>
#include <random>
#include <set>

#include "puzzles/graph/graph_file.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

class GraphFiles : public CliTest {
 protected:
  using Texts = std::vector<std::pair<std::string, std::string>>;

  // "VERTICES: A-B C-D", or the error without its folder.
  std::string outline(const std::string& name, const std::string& text) const {
    try {
      TextFile file(write(name, text));
      const Graph graph = read_graph_file(file);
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

TEST_F(GraphFiles, EdgeLists) {
  for (const auto& [text, expected] :
       Texts{{"# a path\nc  p # first\n% then\np e {}\n", "3: c-p p-e"},
             {"Source,Target\r\nSão Paulo, \"a,\"\"b\"\"\",\r\n,,\r\n", "2: São Paulo-a,\"b\""},
             {"to from\n0\t1\n1;2\n2 0\n1 0", "3: 0-1 0-2 1-2"},
             {"c by its lines\np edge 3 1\ne 1 3", "3: 1-3"},
             {"a b\nb c 0.5", "g:2: an edge list has two vertices on each line"},
             {"a b\nb b", "g:2: the edge from vertex 'b' to itself"},
             {"u v\n1 2\n2 3", "g:1: 'u v' could be a heading or an edge"},
             {"4 2\n1 2\n2 3", "g:1: '4 2' could be a heading or an edge"},
             {"# nothing\n", "g:1: the file holds no edges"}}) {
    EXPECT_EQ(outline("g", text).substr(0, expected.size()), expected);
  }
}

TEST_F(GraphFiles, EdgeListsAsSpreadsheetsSaveThem) {
  for (const auto& [text, expected] : Texts{
           {"\uFEFFfrom;to \r\n\r\nback door;café \r\nfrom;to\r\ncafé;hall",
            "3: back door-café café-hall"},
           {"hall,\"room #2\" # upstairs\nhall,C#", "3: hall-room #2 hall-C#"},
           {"u v\nv w", "3: u-v v-w"},
           {"0,1\n2,3", "4: 0-1 2-3"},
           {"a,b\nc,d", "4: a-b c-d"},
           {"room3 room4\nroom5 room6\nroom6 hall", "5: room3-room4 room5-room6 room6-hall"},
           {"node3 node4\nnode1 node2", "4: node3-node4 node1-node2"},
           {"from,to\nnode1,node2\nnode2,node3", "3: node1-node2 node2-node3"},
           {"Source,Target\nsource,target\ntarget,a", "3: source-target target-a"},
           {"source,target\nsource1,target1", "2: source1-target1"},
           {"from to\nhall kitchen\nattic loft", "4: hall-kitchen attic-loft"},
           {"0 1 {}\n1 2 {'weight': 2, 'color': '#f00', 'at': {'x': 1}}", "3: 0-1 1-2"},
           {"0\t1\t{'a': 2, 'b': 3} # far\n1,2,\"{'a': 2, 'b': 3}\"\n2,3,{}", "4: 0-1 1-2 2-3"},
           {"a,{b}\n{b},c", "3: a-{b} {b}-c"},
           {"a,pipe 5\"\npipe 5\",c", "3: a-pipe 5\" pipe 5\"-c"},
           {",a,,b\n,b,,c", "3: a-b b-c"},
           {"a\t\tb\nb,\tc\nc d", "4: a-b b-c c-d"},
           {"# rooms\nhall,#2\n\"#2\",room#1\nroom#1,room#2", "4: hall-#2 #2-room#1 room#1-room#2"},
           {"C,C#\nC#,C'\nC',\"C#4\"", "4: C-C# C#-C' C'-C#4"},
           {"hall,hall 2\nhall 2,2", "3: hall-hall 2 hall 2-2"},
           {"a b\nc d\nd e", "5: a-b c-d d-e"},
           {"hall kitchen\nkitchen, back door", "3: hall-kitchen kitchen-back door"},
           {"1.1,1.10\n1.10,01\n01,1", "4: 1.1-1.10 1.10-01 01-1"}}) {
    EXPECT_EQ(outline("g", text), expected);
  }
}

TEST_F(GraphFiles, WhatCouldBeMisreadIsRefused) {
  for (const auto& [text, expected] :
       Texts{{"Von,Nach\na,b\nb,c", "g:1: 'Von Nach' could be a heading or an edge"},
             {"Von Nach\na b\nb c", "g:1: 'Von Nach' could be a heading or an edge"},
             {"end_1 end_2\na b\nb c", "g:1: 'end_1 end_2' could be a heading or an edge"},
             {"node1 node2\nnode2 node3\nnode3 node1", "g:1: 'node1 node2' could be a heading"},
             {"vertex2 vertex1\nvertex3 vertex4", "g:1: 'vertex2 vertex1' could be a heading"},
             {"# flow\nsource,target\nsource,a", "g:2: 'source target' could be a heading"},
             {"room1,room2\na,b\nb,c\nx,y", "g:1: 'room1 room2' could be a heading or an edge"},
             {"4 2\n1 2\n2 1\n1 4\n4 1", "g:1: '4 2' could be a heading or an edge"},
             {"3,2\na,b\nb,c", "g:1: '3 2' could be a heading or an edge"},
             {"a b {} b c {}", "g:1: an edge list has two vertices on each line"},
             {"hall,#2\n#2,garden", "g:2: '#2' could begin a comment or an edge"},
             {"%2 garden\nhall %2", "g:1: '%2' could begin a comment or an edge"},
             {"a,b\nb,c // stairs\nc,d", "g:2: 'c // stairs' and 'c' could be one vertex or two"},
             {"a b\nb c#stairs\nc d", "g:2: 'c#stairs' and 'c' could be one vertex or two"},
             {"a,'b'\nb,c", "g:1: '\\'b\\'' and 'b' could be one vertex or two"},
             {"a,“b”\nb,c", "g:1: '“b”' and 'b' could be one vertex or two"},
             {"1 2\n2 3, 4\n4 5", "g:2: '2 3' and '2' could be one vertex or two"},
             {"1,-2.0\n-2,3", "g:1: '-2.0' and '-2' could be one vertex or two"},
             {"a,b\nRoom 1\nRoom 2", "g:2: 'Room 1' could be a title, one name or an edge"},
             {"a,b\nGate A #1,a", "g:2: '#1,a' could be a comment or part of a name"},
             {"1,2,\n2,3,\n1,,3", "g:3: the names are not in the same columns"},
             {"u v\na b\nb c", "g:1: 'u v' could be a heading or an edge"},
             {"0,1\na,b\nb,c", "g:1: '0 1' could be a heading or an edge"},
             {"a,b\nsource,target\nb,c", "g:2: 'source target' could be a heading or an edge"},
             {"My house\nfrom,to\na,b", "g:1: 'My house' could be a title, one name or an edge"},
             {"a,b\nb,c\nNew York", "g:3: 'New York' could be a title, one name or an edge"},
             {"Edges\na b", "g:1: an edge list has two vertices on each line, not 'Edges'"},
             {"hall,room #2", "g:1: '#2' could be a comment or part of a name"},
             {"1,2.0\n2,3.0", "g:1: '2.0' and '2' could be one vertex or two"},
             {"1,20\n2.00E+01,3", "g:2: '2.00E+01' and '20' could be one vertex or two"},
             {"a,b\nb\u00A0,c", "g:2: the name 'b\u00A0' begins or ends with a no-break space"},
             {"a,b\n\uFEFFb,c", "g:2: the name '\uFEFFb' begins or ends with a byte order mark"},
             {"a b\nb caf\xE9", "g:2: a name is not in UTF-8"},
             {std::string("\xFF\xFEx\0 \0y\0", 8), "g: not UTF-8 text: it holds zero bytes"},
             {"", "g:1: the file is empty"}}) {
    EXPECT_EQ(outline("g", text).substr(0, expected.size()), expected);
  }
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
    EXPECT_TRUE(has(result.err, "two vertices look like"));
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
  const std::string comment = std::string(1 << 20, '#') + '\n';
  gzFile file = gzopen(path("line.gz").c_str(), "wb");
  gzputs(file, comment.c_str());
  gzclose(file);
  const std::string member = read("line.gz");
  std::string bomb;
  for (int copy = 0; copy < 4096; ++copy) bomb += member;
  EXPECT_TRUE(has(outline("g.col.gz", bomb), "unpacks to more than 100 times its size"));
}

}  // namespace
}  // namespace geodesic::cli
