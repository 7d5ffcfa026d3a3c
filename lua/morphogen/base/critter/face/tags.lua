local function face_tag(name, rarity, doc, genes)
  tag("critter.face." .. name) { rarity = rarity, doc = doc, genes = genes }
end

face_tag("cub", "common", "Round eyes, a button nose and dots for brows.", {
  brows = { "dots", "none" },
  lashes = { 0, 1 },
})

face_tag("kitten", "common", "A wide, flat face with a pink nose and whiskers.", {
  headWidth = { 1.02, 1.07 },
  headHeight = { 0.93, 0.98 },
  muzzleLength = { -0.5, -0.2 },
  muzzleWidth = { 0.88, 1 },
  eyeShape = { "almond", "round" },
  eyeTilt = { 0, 0.03 },
  pupil = "oval",
  pupilSize = { 0.58, 0.64 },
  nose = "kitten",
  mouth = { "cat", "fang" },
  cheekMarks = "whiskers",
})

face_tag("puppy", "common", "A broad muzzle, a wet nose and pleading eyes.", {
  muzzleLength = { 0.6, 1 },
  muzzleWidth = { 1.12, 1.25 },
  eyeSize = { 0.93, 1 },
  eyeTilt = { -0.1, -0.05 },
  pupil = "dewy",
  pupilSize = { 0.6, 0.64 },
  nose = "puppy",
  mouthWidth = { 1.1, 1.25 },
  mouthOpen = { 0.5, 1 },
  mask = { "blaze", "cheeks" },
  brows = "dots",
})

face_tag("fox", "common", "A fine snout between flared cheeks, and bright almond eyes.", {
  headHeight = { 0.94, 0.99 },
  cheekPuff = { 0.3, 0.7 },
  muzzleLength = { 0.8, 1.2 },
  muzzleWidth = { 0.82, 0.92 },
  eyeShape = "almond",
  eyeTilt = { -0.01, 0.02 },
  lashes = { 0, 1 },
  nose = "puppy",
  noseSize = { 0.75, 0.85 },
  mouth = { "cat", "fang" },
  mouthWidth = { 0.82, 0.95 },
  brows = "dots",
})

face_tag("bunny", "common", "Tall eyes, plump cheeks and two front teeth.", {
  headWidth = { 0.93, 0.98 },
  headHeight = { 1, 1.05 },
  cheekPuff = { 0.5, 0.9 },
  muzzleLength = { -0.3, 0 },
  eyeHeight = { 1.12, 1.24 },
  eyeSize = { 0.9, 0.98 },
  lashes = { 0, 2 },
  pupilSize = { 0.57, 0.62 },
  nose = "kitten",
  noseSize = { 0.8, 0.95 },
  mouth = "buck",
  mouthWidth = { 0.82, 0.95 },
  mouthOpen = { 0.4, 0.9 },
})

face_tag("teddy", "common", "Shiny button eyes and a round, pale muzzle.", {
  headWidth = { 1, 1.05 },
  cheekPuff = { -0.6, -0.1 },
  muzzleLength = { 0.2, 0.5 },
  muzzleWidth = { 1.18, 1.32 },
  eyeSize = { 0.77, 0.85 },
  eyeSpacing = { 0.92, 0.98 },
  eyeHeight = { 1.02, 1.12 },
  pupilSize = { 0.63, 0.68 },
  nose = "puppy",
  noseSize = { 1, 1.15 },
  mouth = "anchor",
  mask = "muzzle",
  brows = { "arcs", "none" },
})

face_tag("doe", "common", "A slender face with long lashes and freckles.", {
  headWidth = { 0.93, 0.97 },
  cheekPuff = { -0.8, -0.3 },
  muzzleLength = { 0.3, 0.7 },
  muzzleWidth = { 0.82, 0.92 },
  eyeSize = { 0.97, 1.04 },
  eyeShape = { "almond", "round" },
  eyeTilt = { -0.06, -0.01 },
  lashes = { 2, 3 },
  pupil = { "dewy", "round" },
  pupilSize = { 0.57, 0.62 },
  noseSize = { 0.8, 0.95 },
  mouthWidth = { 0.75, 0.88 },
  mouthOpen = { 0, 0.45 },
  cheekMarks = "freckles",
})

face_tag("hamster", "uncommon", "Cheeks stuffed full round a tiny mouth.", {
  headWidth = { 0.96, 1 },
  headHeight = { 0.93, 0.98 },
  cheekPuff = { 1.1, 1.5 },
  muzzleLength = { -0.4, -0.1 },
  muzzleWidth = { 0.8, 0.92 },
  eyeSize = { 0.87, 0.95 },
  eyeSpacing = { 0.92, 0.97 },
  pupil = "dewy",
  pupilSize = { 0.64, 0.69 },
  nose = "kitten",
  noseSize = { 0.78, 0.9 },
  mouth = { "buck", "cat" },
  mouthWidth = { 0.72, 0.85 },
  mouthOpen = { 0.3, 0.9 },
  mask = { "blaze", "cheeks" },
  blush = { 0.8, 1 },
  cheekMarks = "flush",
})

face_tag("panda", "rare", "A patch round each eye.", {
  headWidth = { 1.03, 1.08 },
  cheekPuff = { 0.1, 0.5 },
  muzzleWidth = { 1.05, 1.18 },
  eyeSize = { 0.85, 0.92 },
  eyeTilt = { -0.08, -0.03 },
  pupilSize = { 0.57, 0.63 },
  nose = "puppy",
  noseSize = { 0.85, 1 },
  mouth = { "anchor", "cat" },
  mask = "patches",
})

face_tag("piglet", "uncommon", "A pink snout and smiling eyes.", {
  headWidth = { 1.01, 1.06 },
  cheekPuff = { 0.4, 0.9 },
  muzzleLength = { 0, 0.3 },
  muzzleWidth = { 1, 1.12 },
  eyeSize = { 0.9, 0.98 },
  eyeShape = "dome",
  eyeHeight = { 1.05, 1.15 },
  lashes = { 0, 2 },
  pupilSize = { 0.57, 0.63 },
  nose = "snout",
  mouth = "smile",
  mouthWidth = { 0.78, 0.92 },
  blush = { 0.8, 1 },
})

face_tag("koala", "rare", "A big, soft nose between gentle eyes.", {
  headWidth = { 1.04, 1.1 },
  headHeight = { 0.94, 0.99 },
  muzzleLength = { -0.5, -0.2 },
  muzzleWidth = { 1, 1.15 },
  eyeSize = { 0.88, 0.96 },
  eyeTilt = { -0.06, -0.02 },
  pupilSize = { 0.62, 0.68 },
  nose = "koala",
  mouth = "anchor",
  mouthWidth = { 0.88, 1 },
  mouthOpen = { 0.3, 0.9 },
  brows = { "dots", "arcs" },
})

face_tag("axolotl", "uncommon", "A wide, flat face that is mostly smile.", {
  headWidth = { 1.05, 1.1 },
  headHeight = { 0.92, 0.95 },
  muzzleLength = { -0.7, -0.5 },
  muzzleWidth = { 1.15, 1.3 },
  eyeSize = { 0.95, 1.02 },
  eyeSpacing = { 0.98, 1.03 },
  pupil = "wide",
  pupilSize = { 0.6, 0.64 },
  nose = { "dot", "kitten" },
  mouth = { "cat", "anchor" },
  mouthWidth = { 1.15, 1.32 },
  mouthOpen = { 0.7, 1 },
  cheekMarks = { "plain", "freckles" },
})

face_tag("owlet", "rare", "Huge eyes in a heart-shaped mask, and a little beak.", {
  headWidth = { 1.01, 1.06 },
  cheekPuff = { -0.7, -0.3 },
  muzzleLength = { -0.7, -0.45 },
  muzzleWidth = { 0.75, 0.85 },
  eyeSize = { 1.03, 1.1 },
  eyeSpacing = { 0.9, 0.95 },
  pupilSize = { 0.58, 0.63 },
  nose = "beak",
  mouth = "smile",
  mouthWidth = { 0.7, 0.76 },
  mouthOpen = { 0, 0.6 },
  mask = "heart",
})

face_tag("dragon", "rare", "A blunt snout, keen eyes and a pair of milk fangs.", {
  cheekPuff = { -0.3, 0.2 },
  muzzleLength = { 0.5, 0.9 },
  muzzleWidth = { 1.2, 1.35 },
  eyeShape = { "soft", "round" },
  eyeSize = { 0.93, 1 },
  eyeHeight = { 1.02, 1.1 },
  eyeTilt = { 0, 0.04 },
  pupil = "oval",
  pupilSize = { 0.62, 0.67 },
  nose = "dot",
  mouth = "fangs",
  mouthWidth = { 1.05, 1.25 },
  mouthOpen = { 0.4, 1 },
})

face_tag("starry", "rare", "Eyes that twinkle.", {
  headHeight = { 1, 1.04 },
  muzzleLength = { -0.4, -0.1 },
  muzzleWidth = { 0.8, 0.9 },
  eyeSize = { 1.02, 1.08 },
  eyeHeight = { 1.02, 1.1 },
  eyeShape = { "soft", "round" },
  lashes = { 1, 3 },
  pupil = "starry",
  nose = "dot",
  mouth = "cat",
  mouthWidth = { 0.85, 0.98 },
  mouthOpen = { 0.5, 1 },
  mask = { "cheeks", "heart" },
  brows = { "arcs", "none" },
})

face_tag("sweetheart", "epic", "Hearts for pupils, and a deep blush.", {
  cheekPuff = { 0.3, 0.7 },
  muzzleLength = { -0.4, -0.1 },
  muzzleWidth = { 0.85, 0.95 },
  eyeSize = { 0.99, 1.06 },
  lashes = { 2, 3 },
  pupil = "heart",
  pupilSize = { 0.58, 0.62 },
  nose = "kitten",
  mouthWidth = { 0.8, 0.95 },
  mask = "heart",
  blush = { 0.9, 1 },
  cheekMarks = "flush",
})
