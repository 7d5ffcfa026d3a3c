// The smallest changes to Lua source that give it a new value. They leave comments and layout as they are.
import type { Range } from "morphogen";
import { field, type Literal, literalsOf, type Span, stringOf, tokensOf, type Value } from "./lua.js";

export type Change = Span & { insert: string };

const isName = (text: string) => /^[A-Za-z_]\w*$/.test(text);

export const keyText = (name: string) => (isName(name) ? name : `[${JSON.stringify(name)}]`);

/** Twelve digits drop the noise of binary fractions, and keep all that anyone typed. */
export const numberText = (value: number) => String(Number(value.toPrecision(12)));

const literalText = (value: number | string) => (typeof value === "number" ? numberText(value) : JSON.stringify(value));

export function rangeText(range: Range): string {
  const texts = range.map(literalText);
  return new Set(texts).size === 1 ? texts[0] : `{ ${texts.join(", ")} }`;
}

const replace = ({ from, to }: Span, insert: string): Change => ({ from, to, insert });

export function setNumber(literal: Literal<"number">, value: number): Change[] {
  return literal.value === value ? [] : [replace(literal, numberText(value))];
}

/** Adds a field at the start of a table, where no comma is needed before it, and no comment is in the way. */
function addField(source: string, table: Literal<"table">, name: string, text: string): Change {
  const opening = /^[ \t]*(?:--(?!\[=*\[).*)?\n/.exec(source.slice(table.from + 1, table.to));
  const isEmpty = table.items.length + table.fields.size === 0;
  const from = table.from + 1 + (opening?.[0].length ?? 0);
  const item = `${keyText(name)} = ${text}`;
  if (!opening) return { from, to: from, insert: isEmpty ? ` ${item} ` : ` ${item},` };
  const [, indent, next] = /^\n*([ \t]*)(.?)/.exec(source.slice(from, table.to)) ?? [];
  return { from, to: from, insert: `${indent}${next === "}" ? "  " : ""}${item},\n` };
}

export function setField(source: string, table: Literal<"table">, name: string, text: string): Change[] {
  const written = table.fields.get(name);
  return [written ? replace(written, text) : addField(source, table, name, text)];
}

/** How a tag's source gives a gene: as literals, as something computed, or not at all. */
export function writtenRange(tag: Literal<"table">, gene: string): Range | "computed" | undefined {
  const genes = tag.fields.get("genes");
  if (genes && genes.kind !== "table") return "computed";
  const value = genes?.fields.get(gene);
  if (!value) return undefined;
  const numbers = literalsOf(value, "number")?.map((each) => each.value);
  if (numbers) return [numbers[0], numbers[1] ?? numbers[0]];
  return literalsOf(value, "string")?.map((each) => each.value) ?? "computed";
}

export function setGene(source: string, tag: Literal<"table">, gene: string, range: Range): Change[] {
  const genes = field(tag, "genes", "table");
  if (!genes) return setField(source, tag, "genes", `{ ${keyText(gene)} = ${rangeText(range)} }`);
  const written: Value | undefined = genes.fields.get(gene);
  const ends = written && literalsOf(written, "number");
  if (ends?.length === 2) return ends.flatMap((end, i) => setNumber(end, range[i] as number));
  return setField(source, genes, gene, rangeText(range));
}

/** Renames the strings that are this name, or that end in it after a dot. */
export function rename(source: string, old: string, fresh: string): Change[] {
  return tokensOf(source).flatMap((token) => {
    const text = stringOf(token);
    if (text !== old && !text?.endsWith(`.${old}`)) return [];
    const closingQuotes = (token.text.length - text.length) / 2;
    const to = token.to - closingQuotes;
    return [{ from: to - old.length, to, insert: fresh }];
  });
}

/** Renames one of a pattern's colours, where it is declared and in each stop that lays it. */
export function renameColor(source: string, pattern: Literal<"table">, old: string, fresh: string): Change[] {
  const value = field(pattern, "colors", "table")?.fields.get(old);
  const key =
    value && tokensOf(source.slice(0, value.from)).findLast((token) => (stringOf(token) ?? token.text) === old);
  if (!key) return [];
  const layers = field(pattern, "layers", "table")?.items ?? [];
  const stops = layers.flatMap((layer) => field(layer, "ramp", "table")?.items ?? []);
  const uses = stops.flatMap((stop) => field(stop, "color", "string") ?? []).filter((use) => use.value === old);
  const quoted = JSON.stringify(fresh);
  return [replace(key, key.text === old ? fresh : quoted), ...uses.map((use) => replace(use, quoted))];
}

/** Takes out a declaration that has its lines to itself, with the comments right above it and the blank lines below. */
export function removal(source: string, { from, to }: Span): Change | undefined {
  const lines = source.slice(0, from).split("\n");
  const after = /^[ \t;]*(?:--(?!\[=*\[).*)?(?:\n+|$)/.exec(source.slice(to))?.[0];
  if (lines.at(-1)!.trim() !== "" || after === undefined) return undefined;
  const isComment = (line: string) => /^\s*--(?!\[=*\[)/.test(line) && !/\]=*\]/.test(line);
  const lastKept = lines.slice(0, -1).findLastIndex((line) => !isComment(line));
  return { from: from - lines.slice(lastKept + 1).join("\n").length, to: to + after.length, insert: "" };
}

/** The name itself if it is free, or else with the first number that makes it so. */
export function freeName(name: string, taken: string[]): string {
  const stem = name.replace(/_\d+$/, "");
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${stem}_${number}`;
  return free;
}
