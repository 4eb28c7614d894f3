// Usage: node manners_test.js GEODESIC chromium|firefox
// How the page treats a player: what it keeps, what it says, and what fits the screen.
"use strict";

const assert = require("node:assert/strict");
const { describe, it } = require("node:test");
const { browser, useBrowser, gardner, solve } = require("./harness.js");
const { open, text, waitFor, places, names, click } = require("./harness.js");

const PHONE = { width: 390, height: 720, mobile: true };
const JUMPING = "tokens/jumping";

async function tap(...cells) {
  const at = await places();
  for (const cell of cells) await browser.mouse(at[cell]);
}

async function press(keys) {
  for (const key of keys) await browser.press(key);
}

const playOwn = (name) => tap(...solve(name).moves.flatMap(({ from, to }) => [from, to]));
const count = (selector) =>
  browser.evaluate((query) => document.querySelectorAll(query).length, selector);
const marks = () =>
  browser.evaluate(() => [...document.querySelectorAll("nav span")].map((at) => at.textContent));
const focused = () =>
  browser.evaluate(() => (document.activeElement.getAttribute("aria-label") || "").split(":")[0]);
const setSpeed = (value) =>
  browser.evaluate((to) => {
    document.getElementById("speed").value = to;
    document.getElementById("speed").dispatchEvent(new Event("input"));
  }, value);

describe("the page's manners", () => {
  useBrowser();

  it("keeps marks and positions over a reload", async () => {
    await open([JUMPING, gardner]);
    await playOwn(JUMPING);
    await click("#next");
    assert.equal(await focused(), "D");
    await tap("D", "T");
    await browser.reload();
    assert.deepEqual([await marks(), await text("count")], [["★", ""], "1"]);
    await browser.press("u");
    assert.deepEqual(await names(".movable"), ["D", "E"]);
  });

  it("names the rule that a move breaks, and marks the piece in the way", async () => {
    const tower = (name, disks) => [`hanoi/${name}`, `--set=disks=${disks}`];
    for (const [words, taps, message, blockers] of [
      [[gardner], "D A", /^A is joined to the marked token, and no two tokens may/, 1],
      [[gardner], "D M", /^No line joins D to M/, 0],
      [[gardner], "D G", /^G is taken/, 1],
      [[gardner], "E I", /^I is joined to the marked tokens,/, 2],
      [[gardner], "G", /^It cannot move now. A is joined to the marked token/, 1],
      [["tokens/coin-triangle"], "2,2", /^It cannot move now. The others shut it in/, 0],
      [["tokens/one-way"], "c b", /goes only the other way/, 0],
      [["tokens/coin-triangle"], "3,0 4,-1", /must land touching at least 2/, 0],
      [["tokens/coin-triangle"], "2,2 4,0", /without disturbing/, 0],
      [["tiles/eight"], "1,1", /only into the gap/, 0],
      [["blocks/klotski"], "1,2", /^It cannot move now. The marked piece is in the way/, 1],
      [tower("classic", 3), "A B A B", /^Disk 2 cannot go on disk 1, which is smaller/, 1],
      [tower("cyclic", 3), "A C", /^No arrow leads from A to C/, 0],
      [tower("magnetic", 3), "A B A C B C", /would not show the same face as disk 2/, 1],
    ]) {
      await open(words);
      await tap(...taps.split(" "));
      assert.match(await text("message"), message);
      assert.deepEqual([await count(".blocker"), await count(".lifted") > 1], [blockers, false]);
    }
    await open([gardner]);
    const { D, A } = await places();
    await browser.mouse(D, A);
    assert.match(await text("message"), /^A is joined to the marked token/);
  });

  it("speaks of what the board shows", async () => {
    await open([gardner]);
    assert.match(await text("instructions"), /MARTIN.*GARDNER/);
    await tap("E");
    assert.equal(await text("message"), "Token can go to the blank circle.");
  });

  it("shows the playback's speed and move, pauses, and leaves it with its puzzle", async () => {
    await open([gardner, JUMPING]);
    await setSpeed(2);
    assert.equal(await text("pace"), "4 moves/s");
    await browser.press("p");
    await waitFor("message", /^Move \d+: token from/);
    await browser.press("p");
    assert.equal(await text("play-label"), "Resume");
    await press("pn");
    await new Promise((resume) => setTimeout(resume, 600));
    assert.deepEqual([await text("count"), await text("play-label")], ["0", "Solution"]);
  });

  it("brings the moves back after Restart and after Solution", async () => {
    await open(["tiles/fifteen"]);
    await setSpeed(10);
    const visited = [];
    for (let move = 0; move < 30; move++) {
      const [fresh] = (await names(".movable")).sort((a, b) => {
        return visited.lastIndexOf(a) - visited.lastIndexOf(b);
      });
      visited.push(fresh);
      await tap(fresh);
    }
    await press("ru");
    assert.equal(await text("count"), "30");
    await browser.press("p");
    await waitFor("message", /^Reached the goal/);
    await browser.press("u");
    assert.equal(await text("count"), "30");
  });

  it("gives only marks that are earned, and explains them", async () => {
    await open([JUMPING, gardner]);
    for (const left of [3, 2, 1]) {
      await browser.press("h");
      await waitFor("message", new RegExp(`${left} moves? to go`));
      await browser.press("h");
    }
    assert.deepEqual(await marks(), ["", ""]);
    assert.match(await text("award"), /^No mark, since hints/);
    await press("uuup");
    await waitFor("message", /^Reached the goal/);
    await browser.press("u");
    await playOwn(JUMPING);
    assert.deepEqual(await marks(), ["★", ""]);
    assert.match(await text("award"), /fewest moves, with no help/);
  });

  it("gives no mark for idle moves, nor for a hint that was read before a reload", async () => {
    await open([gardner, JUMPING]);
    await setSpeed(10);
    for (let turn = 0; turn < 13; turn++) await tap("D", "T", "T", "D");
    await browser.press("p");
    await waitFor("message", /^Reached the goal/);
    await click("#next");
    await browser.press("h");
    await waitFor("message", /3 moves to go/);
    await browser.reload();
    await playOwn(JUMPING);
    assert.deepEqual(await marks(), ["", "✓"]);
  });

  it("makes no move of a scroll", async () => {
    await open(["tiles/eight"], { screen: PHONE });
    const [{ x, y }] = Object.values(await places(".movable"));
    await browser.touch(...[0, 20, 40, 60].map((by) => ({ x, y: y - by })));
    assert.equal(await text("count"), "0");
  });

  it("fits a phone's first screen, and marks a tower's target", async () => {
    for (const screen of [PHONE, { width: 740, height: 340, mobile: true }]) {
      for (const name of [gardner, "tiles/fourteen-fifteen", "hanoi/classic"]) {
        await open([name, JUMPING, "--intro=Two puzzles."], { screen });
        const hidden = await browser.evaluate(() =>
          [...document.querySelectorAll("#goal, #board, #notes:not(:empty), .controls button")]
            .filter((part) => {
              const { bottom, right, height } = part.getBoundingClientRect();
              const least = part.id === "board" ? 200 : 14;
              return bottom > innerHeight || right > innerWidth || height < least;
            })
            .map((part) => part.id),
        );
        assert.deepEqual(hidden, [], `${name}, ${screen.width} wide`);
      }
    }
    assert.equal(await count("#board .target-mark"), await count(".piece"));
    const clipped = await browser.evaluate(() =>
      [...document.querySelectorAll("header, #instructions")].filter(
        (part) => part.scrollHeight > part.clientHeight + 1,
      ).length,
    );
    assert.equal(clipped, 0);
  });

  it("gives no advice that is wrong", async () => {
    await open(["tokens/one-way"]);
    await tap("c", "d", "a", "b");
    await browser.press("h");
    await waitFor("message", /Undo some moves/);
    await open(["tokens/coin-triangle"]);
    await tap("3,0", "0,2", "0,2", "3,0", "0,3", "4,1");
    await browser.press("h");
    await waitFor("message", /: 2 moves to go/);
  });

  it("takes Tab to the targets of a token that is picked up", async () => {
    await open([gardner]);
    await press(["ArrowDown", "Enter", "Tab"]);
    assert.equal(await focused(), "T");
    await press(["Enter", "Enter", "Tab"]);
    assert.equal(await focused(), "D");
  });

  it("outlines black disks in the dark theme, and keeps coordinates small", async () => {
    await open(["hanoi/classic", '--set=colours=["black", "white"]', "--set=disks=1"]);
    const style = (selector, property) =>
      browser.evaluate(
        (query, key) => getComputedStyle(document.querySelector(query))[key],
        ...[selector, property],
      );
    assert.equal(await style(".piece .dark", "stroke"), "rgb(133, 144, 168)");
    await open(["tokens/coin-triangle"]);
    assert.ok(parseFloat(await style("#board text", "fontSize")) <= 10);
  });
});
