// How the studio reads and changes Lua source. It needs no browser.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";
import { TOOLS } from "../helpers/browser.mjs";

const { outputFiles } = createRequire(path.join(TOOLS, "package.json"))("esbuild").buildSync({
  stdin: { contents: 'export * from "./lua.ts"; export * from "./edits.ts";', resolveDir: "web/studio/source" },
  bundle: true,
  write: false,
  format: "esm",
});
const lua = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const apply = (source, changes) =>
  changes.reduceRight((text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to), source);

function set(body, range) {
  const source = `tag "a.b.c" ${body}`;
  return apply(source, lua.setGene(source, lua.declarationsOf(source)[0].body, "x", range)).slice(12);
}

test("a gene's new range changes only its own numbers", () => {
  assert.equal(set("{genes={x={ .50 ,--[[ 1 ]] - 2e0 };y=1}}", [0.5, 3]), "{genes={x={ .50 ,--[[ 1 ]] 3 };y=1}}");
  assert.equal(
    set('{ genes = { ["x"] = 1 --[=[ x = 2 ]=] } }', [1, 2]),
    '{ genes = { ["x"] = { 1, 2 } --[=[ x = 2 ]=] } }',
  );
  assert.equal(
    set('{ doc = "genes = { x = 1 }", genes = { x = "a" } }', ["a", "b"]),
    '{ doc = "genes = { x = 1 }", genes = { x = { "a", "b" } } }',
  );
});

test("a gene that was left out is added in the table's own layout", () => {
  assert.equal(set("{}", [1, 1]), "{ genes = { x = 1 } }");
  assert.equal(set("{ genes = { y = 2 } }", [1, 1]), "{ genes = { x = 1, y = 2 } }");
  assert.equal(
    set("{ genes = { -- mine\n\t\ty = 2 -- last\n} }", [1, 1]),
    "{ genes = { -- mine\n\t\tx = 1,\n\t\ty = 2 -- last\n} }",
  );
});

test("whatever is not a literal is computed", () => {
  const read = (genes) => lua.writtenRange(lua.declarationsOf(`tag("a.b.c") { genes = ${genes} }`)[0].body, "x");
  for (const genes of ["shared", "{ x = 1 + 1 }", "{ x = { 0, f(1, 2) } }", "{ x = -y }", "{ x = 1 } or {}"]) {
    assert.equal(read(genes), "computed", genes);
  }
  assert.deepEqual(read("{ f = function() if a then return 1, 2 end end, x = -1 }"), [-1, -1]);
  assert.equal(read("{ y = { x = 1 } }"), undefined);
});

test("declarations are found inside others, after a mistake, and never in comments", () => {
  const source = '-- tag "no" {}\nx = = 1\nchromosome "a.b" { tags = { c = { genes = {} } } }\ntag("a." .. name) {}';
  assert.deepEqual(
    lua.declarationsOf(source).map(({ name }) => name.value),
    ["a.b", "a.b.c"],
  );
});

test("a new declaration goes before a file's own return", () => {
  const source = "local function f()\n  return 1\nend\nreturn f\n";
  assert.equal(source.slice(lua.endOfStatements(source)), "return f\n");
});

test("renaming a pattern renames its tag, and no longer name", () => {
  const source = `pattern "p" {} tag 'a.b.p' { name = "p", doc = "up" }`;
  assert.equal(apply(source, lua.rename(source, "p", "q")), `pattern "q" {} tag 'a.b.q' { name = "q", doc = "up" }`);
});

test("deleting a declaration takes its own comments, and leaves one that is part of a statement", () => {
  const without = (source) => {
    const change = lua.removal(source, lua.declarationsOf(source)[0]);
    return change && apply(source, [change]);
  };
  assert.equal(without('-- head\n\n-- mine\n-- too\ntag "a" {\n} -- end\n\nx = 1\n'), "-- head\n\nx = 1\n");
  assert.equal(without('--[[\nlong\n--]]\ntag "a" {}'), "--[[\nlong\n--]]\n");
  assert.equal(without('local a = grammar "a" {}\n'), undefined);
  assert.equal(without('tag "a" {} tag "b" {}\n'), undefined);
});

test("a copy's name counts on from the original's", () => {
  assert.equal(lua.freeName("ears_2", ["ears", "ears_2"]), "ears_3");
});

test("a pattern's colour is renamed where it is declared and laid, and nowhere else", () => {
  const pattern = (key, name) =>
    `pattern "a" { colors = { ${key} = "#000000" }, layers = { { field = "a", ramp = { { color = "${name}" } } } } }`;
  const renamed = (source) => apply(source, lua.renameColor(source, lua.declarationsOf(source)[0].body, "a", "b"));
  assert.equal(renamed(pattern("a", "a")), pattern("b", "b"));
  assert.equal(renamed(pattern('["a"]', "c")), pattern('["b"]', "c"));
});
