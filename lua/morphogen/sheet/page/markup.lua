-- The gallery page's frame. The words in double braces are replaced by the style, the data and the script.
return [[
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>morphogen</title>
<style>
{{style}}</style>
<pre id="mistake" role="alert" hidden></pre>
<div id="layout">
  <main>
    <h1 id="title"></h1>
    <p class="hint">Click one for a closer look.</p>
    <div id="sections"></div>
  </main>
  <aside id="favourites" hidden>
    <p class="hint">Tick the &hearts; of your favourites, and a tag that covers them appears here.</p>
    <div class="row">
      <h2 id="count"></h2>
      <button id="clear" class="action">Clear</button>
      <button id="copy-tag" class="action main">Copy tag</button>
    </div>
    <div class="row">
      <select id="chromosome" aria-label="Chromosome"></select>
      <input id="tag-name" type="text" aria-label="Name of the new tag" spellcheck="false">
    </div>
    <pre id="snippet"></pre>
  </aside>
</div>
<dialog id="detail" aria-labelledby="detail-title">
  <div id="detail-body">
    <div id="stage">
      <div class="row">
        <h2 id="detail-title"></h2>
        <button id="previous" class="action" aria-label="Previous">&larr;</button>
        <button id="next" class="action" aria-label="Next">&rarr;</button>
        <button id="close" class="action" autofocus>Close</button>
      </div>
      <img id="view" alt="" draggable="false">
      <div class="row">
        <button id="spin" class="action"></button>
        <button id="detail-tick" class="action"></button>
      </div>
    </div>
    <div id="facts">
      <div id="genome">
        <div class="row"><h2>Code</h2><button id="copy-code" class="action main">Copy code</button></div>
        <code id="code"></code>
      </div>
      <div id="chromosomes"></div>
    </div>
  </div>
</dialog>
<script id="data" type="application/json">{{data}}</script>
<script>
{{script}}</script>
</html>
]]
