// Usage: node play_test.js GEODESIC chromium|firefox
// Plays the pages that GEODESIC writes, by real mouse, touch and key events.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { describe, it } = require("node:test");
const { browser, folder, useBrowser, config, gardner, geodesic, solve } = require("./harness.js");
const { open, text, waitFor, places, names, click } = require("./harness.js");

describe("the playable page", () => {
  useBrowser();

  it("plays the coin puzzle to the end by clicks", async () => {
    await open([gardner]);
    assert.equal(await text("optimum"), "25");
    assert.deepEqual(await names(".movable"), ["D", "E"]);
    const at = await places();
    await browser.mouse(at.D);
    assert.deepEqual(await names(".target"), ["T"]);
    await browser.press("Escape");
    for (const { from, to } of solve(gardner).moves) {
      await browser.mouse(at[from]);
      await browser.mouse(at[to]);
    }
    assert.equal(await text("message"), "Solved in 25 moves: the fewest possible.");
  });

  it("plays a tower by touch on a phone, with drags, taps and a detour", async () => {
    const tower = [config("hanoi/classic"), "--set=disks=2"];
    await open(tower, { screen: { width: 360, height: 740, mobile: true } });
    assert.ok((await browser.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    const { A, B, C } = await places();
    await browser.touch(A, B, C);
    await browser.touch(A, B, C); // onto a smaller disk
    assert.equal(await text("count"), "1");
    await browser.press("Escape");
    for (const peg of [C, B, A, C, B, C]) await browser.touch(peg);
    assert.equal(await text("message"), "Solved in 4 moves. It can be done in 3.");
  });

  it("turns a magnetic disk over as it moves, and back on undo", async () => {
    const tower = [config("hanoi/magnetic"), "--set=disks=2"];
    await open(tower);
    const at = await places();
    const tops = () =>
      browser.evaluate(() =>
        [...document.querySelectorAll(".piece path")].map((top) => top.getAttribute("fill")),
      );
    const [red] = await tops();
    for (const peg of [at.A, at.B]) await browser.mouse(peg);
    assert.notEqual((await tops())[1], red);
    await browser.press("u");
    assert.deepEqual(await tops(), [red, red]);
    for (const { from, to } of solve(...tower).moves) {
      await browser.mouse(at[from]);
      await browser.mouse(at[to]);
    }
    assert.equal(await text("message"), "Solved in 4 moves: the fewest possible.");
  });

  it("plays tiles by keys, and undoes and redoes", async () => {
    await open([config("tiles/eight"), "--set=start=[[1,2],[0,3]]", "--set=goal=[[1,2],[3,0]]"]);
    for (const key of ["ArrowDown", "Enter"]) await browser.press(key);
    assert.equal(await text("message"), "Moved tile 1 down.");
    for (const [key, count] of ["u0", "y1", "r0"]) {
      await browser.press(key);
      assert.equal(await text("count"), count);
    }
    for (const key of ["ArrowRight", "ArrowDown", " "]) await browser.press(key);
    assert.equal(await text("message"), "Solved in 1 move: the fewest possible.");
  });

  it("hints the engine's distance off the solution, on one-way arcs", async () => {
    const tower = [config("hanoi/cyclic"), "--set=disks=3"];
    await open(tower);
    const { A, B, C } = await places();
    for (const drag of [[A, B], [B, C], [C, A], [A, B]]) await browser.mouse(...drag);
    const { length } = solve(...tower, '--set=start=["B", "A", "A"]');
    await click("#hint");
    await waitFor("message", new RegExp(`: ${length} moves to go`));
    await browser.evaluate(() => (document.getElementById("speed").value = 10));
    await click("#play");
    await waitFor("message", new RegExp(`^Reached the goal in ${length + 4} moves`));
  });

  it("finds as many states by its rules as the engine does", async () => {
    for (const name of ["tokens/four-colours", "tokens/jumping", "hanoi/star"]) {
      await open([config(name), "--no-moves"]);
      await browser.press("h");
      await waitFor("message", new RegExp(`: ${solve(config(name)).length} moves to go`));
      const { states } = JSON.parse(geodesic("explore", "--format=json", config(name)));
      assert.equal(await browser.evaluate("() => games[0].guide.numbers.size"), states);
    }
  });

  it("plays each token variant to the end by clicks", async () => {
    for (const name of ["add-remove", "subway", "coin-triangle"]) {
      const { moves } = solve(config(`tokens/${name}`));
      await open([config(`tokens/${name}`)]);
      const at = await places();
      for (const place of moves.flatMap(({ from, to }) => [from, to])) {
        if (place !== null) await browser.mouse(at[place]);
      }
      assert.equal(await text("message"), `Solved in ${moves.length} moves: the fewest possible.`);
    }
  });

  it("knows the engine's moves in each token variant", async () => {
    const ring = [config("tokens/coin-ring"), "--set=size=[4,4]"];
    const others = ["one-way", "walls-and-bridges", "add-remove", "way-out", "coin-square"];
    for (const words of [ring, ...others.map((name) => [config(`tokens/${name}`)])]) {
      await open([...words, "--no-moves"]);
      await browser.press("h");
      await waitFor("message", new RegExp(`: ${solve(...words).length} moves to go`));
      const { states } = JSON.parse(geodesic("explore", "--format=json", ...words));
      assert.equal(await browser.evaluate("() => games[0].guide.numbers.size"), states);
    }
  });

  it("plays blocks under each way of counting, by drags and by taps", async () => {
    const board = ['--set=start=["AAB.", "CDB.", "C..#"]', '--set=goal=["....", "....", "AA.#"]'];
    for (const metric of ["step", "straight", "finger"]) {
      const words = [config("blocks/klotski"), ...board, `--set=metric=${metric}`];
      const { moves } = solve(...words);
      await open(words);
      const at = await places();
      for (const { from, to } of moves) await browser.mouse(at[from], at[to]);
      assert.equal(await text("message"), `Solved in ${moves.length} moves: the fewest possible.`);
    }
    await open([config("blocks/rush-hour"), '--set=start=["AA.B", "...B", "....", "...."]']);
    const at = await places();
    for (const cell of ["1,2", "2,2"]) await browser.mouse(at[cell]);
    assert.equal(await text("message"), "A car slides only along its length.");
    for (const cell of ["2,4", "3,4", "1,2", "1,4"]) await browser.mouse(at[cell]);
    assert.equal(await text("message"), "Solved in 2 moves: the fewest possible.");
  });

  it("keeps a huge tower playable and its length exact", async () => {
    await open([config("hanoi/classic"), "--set=disks=64"]);
    assert.equal((await text("optimum")).replace(/\D/g, ""), "18446744073709551615");
    assert.match(await text("notes"), /only the first 100000 moves/);
    await browser.press("h");
    await waitFor("message", /from A to B: 18,446,744,073,709,551,615 moves to go/);
    const { A, B, C } = await places();
    for (const drag of [[A, C], [A, B], [C, B], [A, C]]) await browser.mouse(...drag);
    await browser.press("h");
    await waitFor("message", /cannot see far enough.* It has one \d moves? back/);
    await browser.press("p"); // so it begins again
    await waitFor("count", /[2-9]/);
    await browser.press("p");
    assert.equal(await text("play-label"), "Resume");
  });

  it("keeps each puzzle of a pack in its position, and admits to no solution", async () => {
    await open([config("tokens/jumping"), config("tiles/fourteen-fifteen")]);
    await browser.press("h");
    await waitFor("message", /3 moves to go/);
    await browser.press("h");
    await browser.press("n");
    await waitFor("optimum", /^none$/);
    assert.match(await text("notes"), /no solution/);
    assert.equal((await names(".movable")).length, 2);
    await click("nav a");
    await waitFor("optimum", /^3$/);
    assert.equal(await text("count"), "1");
  });

  it("shows names as text, in the page and in the picture", async () => {
    const odd = ["</script><b>", "<!--<script>", "\"'&amp;\\", "é{{levels}}"];
    const [a, b, c, d] = odd.map((name) => JSON.stringify(name));
    const file = path.join(folder, "odd.toml");
    fs.writeFileSync(
      file,
      `title = ${a}\npuzzle = "tokens"\nedges = [[${a}, ${b}], [${b}, ${c}], [${c}, ${d}]]
       start = { ${b} = ${a} }\ngoal = { ${b} = ${b} }`,
    );
    const labels = () =>
      browser.evaluate(() => [...document.querySelectorAll(".label")].map((at) => at.textContent));
    await open([file], { type: "svg" });
    assert.deepEqual(await labels(), [...odd, ...odd]);
    await open([file]);
    assert.deepEqual(await labels(), [...odd, ...odd]);
    assert.equal(await browser.evaluate(() => document.title), odd[0]);
    assert.equal(await browser.evaluate(() => document.querySelectorAll("b").length), 0);
    const at = await places();
    await browser.mouse(at[odd[0]], at[odd[1]]);
    assert.match(await text("message"), /^Solved in 1 move/);
  });
});
