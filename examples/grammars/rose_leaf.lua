-- Five leaflets of a rose, each from figure 5.8 of The Algorithmic Beauty of Plants.
-- G draws the veins, and the dots mark the corners of the polygons between them.
grammar "rose_leaf" {
  axiom = "!(22) Stalk(360) Pair(74) Stalk(480) Pair(60) Stalk(200) Leaflet",
  modules = { "A", "B", "Pair", "Leaflet", Stalk = { as = "F" } },
  decompose = {
    "Pair(a) -> [+(a) Stalk(30) Leaflet] [-(a) Stalk(30) Leaflet]",
    "Leaflet -> !(8) [{A(0,0).}] [{A(0,1).}]",
  },
  rules = [[
    #define LA 5    /* a piece of the midrib at first */
    #define RA 1.15 /* and how it grows */
    #define LB 1.3  /* the same for a side vein */
    #define RB 1.25
    #define LC 3    /* and for a tooth of the edge */
    #define RC 1.235
    p1 : A(t,d) : d = 0 → .G(LA,RA).[+B(t)G(LC,RC,t).}][+B(t){.]A(t+1,d)
    p2 : A(t,d) : d = 1 → .G(LA,RA).[−B(t)G(LC,RC,t).}][−B(t){.]A(t+1,d)
    p3 : B(t) : t > 0 → G(LB,RB)B(t−1)
    p4 : G(s,r) : ∗ → G(s∗r,r)
    p5 : G(s,r,t) : t > 1 → G(s∗r,r,t−1)
  ]],
  interpret = { ". -> ['(2) .]" }, -- a polygon takes its colour from its corners
  steps = 24,
  angle = 60,
  width = 8,
  colors = { { 0.74, 0.15, 130 }, { 0.54, 0.135, 148 } },
  view = { backdrop = { 0.92, 0.04, 5 } },
}
