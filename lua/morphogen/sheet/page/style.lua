-- The gallery page's style sheet.
return [[
:root {
  color-scheme: light dark;
  --paper: #faf7f2; --card: #fff; --ink: #3b3153; --faint: #6f6787; --line: #e6e0ec;
  --accent: #7458d0; --band: #d3c8f5; --heart: #e8477a;
}
@media (prefers-color-scheme: dark) {
  :root {
    --paper: #1e1a29; --card: #2a2538; --ink: #ede8f8; --faint: #aaa2c2; --line: #3e3752;
    --accent: #b7a2ff; --band: #5c4d94;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 15px/1.45 system-ui, sans-serif; }
h1, h2, h3, p { margin: 0; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; }
h2 { font-size: 1.1rem; }
button, select, input { font: inherit; color: inherit; }
button { cursor: pointer; }
pre, code { font: 13px/1.5 ui-monospace, monospace; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
.hint { color: var(--faint); }
.action, select, input[type="text"] {
  padding: .35rem .8rem; border: 1px solid var(--line); border-radius: .6rem; background: var(--card); min-width: 0;
}
.action.main { background: var(--accent); border-color: transparent; color: var(--card); font-weight: 600; }
.row { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; }
.row > h2, .row > input { flex: 1 1 6rem; }

#mistake {
  position: sticky; top: 0; z-index: 2; margin: 0; padding: .9rem 1.5rem; background: #a81f48; color: #fff;
  white-space: pre-wrap; overflow-wrap: anywhere; font-size: 14px;
}
#layout { display: flex; gap: 1.5rem; align-items: start; max-width: 110rem; margin: auto; padding: 1.5rem; }
main { flex: 1; min-width: 0; }
main section { margin-top: 1.25rem; }
main section h2 { margin-bottom: .6rem; }
.cards { display: grid; gap: .8rem; grid-template-columns: repeat(auto-fill, minmax(11.5rem, 1fr)); }
/* Half columns, so that a child can stand between its parents. */
.cards.fixed { grid-template-columns: repeat(var(--halves), minmax(4rem, 8rem)); overflow-x: auto; padding: 4px; }
.card { position: relative; }
.open {
  display: block; width: 100%; height: 100%; padding: 0; border: 0; border-radius: 1rem; overflow: hidden;
  background: var(--backdrop, #fff); color: #3b3153; box-shadow: 0 1px 3px #0002; transition: transform .12s;
}
.open:hover { transform: translateY(-2px); }
.open.dark { color: #fff; }
.open img { display: block; width: 100%; aspect-ratio: 1; object-fit: contain; }
.open span {
  display: block; padding: .1rem 2.3rem .65rem; font-size: .88rem; font-weight: 600; overflow-wrap: anywhere;
}
.tick {
  position: absolute; bottom: .3rem; right: .3rem; width: 2rem; height: 2rem; padding: 0; border: 0;
  border-radius: 50%; background: #fffc; color: #b9b1c9; font-size: 1.15rem; line-height: 1;
}
.tick[aria-pressed="true"] { background: var(--heart); color: #fff; }

#favourites {
  position: sticky; top: 1.5rem; flex: 0 0 23rem; display: grid; gap: .7rem; grid-template-columns: minmax(0, 1fr);
  padding: 1rem; border-radius: 1rem; background: var(--card); box-shadow: 0 2px 12px #0002;
}
#favourites.empty > :not(.hint), #favourites:not(.empty) > .hint { display: none; }
#snippet {
  margin: 0; padding: .7rem; max-height: 60vh; overflow: auto; border-radius: .6rem; background: var(--paper);
}

dialog {
  width: min(66rem, 94vw); padding: 0; border: 0; border-radius: 1.2rem; background: var(--card); color: inherit;
}
dialog::backdrop { background: #1e1a29aa; }
#detail-body { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); gap: 1.25rem; padding: 1.25rem; }
#stage { position: sticky; top: 1.25rem; align-self: start; display: grid; gap: .7rem; }
#view {
  aspect-ratio: 1; max-height: 70vh; margin: auto; width: 100%; max-width: 70vh; border-radius: 1rem;
  object-fit: contain; touch-action: pan-y;
}
#view.turns { cursor: ew-resize; }
#facts { display: grid; gap: .7rem; align-content: start; grid-template-columns: minmax(0, 1fr); }
#code { display: block; max-height: 4.5em; overflow: auto; overflow-wrap: anywhere; color: var(--faint); }
details { border-top: 1px solid var(--line); padding: .45rem 0; }
summary { cursor: pointer; overflow-wrap: anywhere; }
summary b { margin-left: .5rem; padding: .1rem .6rem; border-radius: 1rem; background: var(--band); font-weight: 600; }
.gene { display: grid; grid-template-columns: 9.5rem 1fr 4rem; gap: .6rem; align-items: center; font-size: .85rem; }
.gene span:first-child { overflow: hidden; text-overflow: ellipsis; }
.gene span:last-child { text-align: right; font-variant-numeric: tabular-nums; }
.gene.choice { grid-template-columns: 9.5rem 1fr; }
.track { position: relative; height: .5rem; border-radius: 1rem; background: var(--line); }
.track i { position: absolute; top: 0; bottom: 0; border-radius: 1rem; background: var(--band); }
.track b {
  position: absolute; top: -.15rem; width: .8rem; height: .8rem; margin-left: -.4rem; border-radius: 50%;
  background: var(--accent);
}

@media (max-width: 52rem) {
  #layout { display: block; padding: 1rem 1rem 0; }
  main { padding-bottom: 1rem; }
  .cards { grid-template-columns: repeat(auto-fill, minmax(8.5rem, 1fr)); }
  #favourites { top: auto; bottom: 0; margin: 0 -1rem; border-radius: 1rem 1rem 0 0; }
  #snippet { max-height: 18vh; }
  #detail-body { grid-template-columns: minmax(0, 1fr); padding: 1rem; }
  #stage { position: static; }
  .gene { grid-template-columns: 7.5rem 1fr 3.5rem; }
}
]]
