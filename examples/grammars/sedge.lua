-- Figure 1.24c of The Algorithmic Beauty of Plants, as its listing stands on the page.
-- The other fields only change how it is drawn: each turn to the left takes the next colour.
local greens = {}
for i = 1, 60 do
  greens[i] = { 0.4 + 0.005 * i, 0.09 + 0.0013 * i, 168 - 0.7 * i }
end

grammar "sedge" {
  rules = [=[
    n=4, δ=22.5°
    F
    F → FF−[−F+F+F]+[+F−F−F]
  ]=],
  interpret = { "+ -> '+" },
  width = 0.3,
  colors = greens,
  view = { backdrop = { 0.94, 0.04, 75 } },
}
