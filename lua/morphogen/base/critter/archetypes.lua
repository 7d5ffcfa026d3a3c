-- Named combinations of tags. A list means any one of them.

archetype "critter.unicorn" {
  doc = "One spiral horn on a pastel coat.",
  tags = {
    horns = "unicorn",
    color = { "lavender", "cotton_candy", "snow", "bubblegum" },
    pattern = { "solid", "gradient", "stars", "clouds" },
    ears = { "deer", "cat", "lamb" },
    tail = { "fox", "squirrel", "lion" },
    face = { "doe", "starry", "sweetheart", "cub" },
  },
}

archetype "critter.clownfish" {
  doc = "Orange, banded and finned.",
  tags = {
    color = "clownfish",
    pattern = "tropical_fish",
    tail = { "goldfish", "mermaid" },
    ears = "fin",
    horns = "none",
  },
}

archetype "critter.tabby_cat" {
  doc = "The cat next door.",
  tags = {
    ears = { "cat", "folded" },
    tail = "cat",
    pattern = "tabby",
    face = { "kitten", "sweetheart" },
    horns = "none",
    plumage = "none",
  },
}

archetype "critter.bunny" {
  doc = "Long ears and a puff of a tail.",
  tags = {
    ears = { "rabbit", "lop" },
    tail = "puff",
    face = { "bunny", "hamster" },
    horns = "none",
    pattern = { "solid", "gradient", "cow", "daisies" },
    plumage = { "none", "ruff", "bib", "garland" },
  },
}

archetype "critter.jackalope" {
  doc = "A rabbit with antlers.",
  tags = {
    ears = { "rabbit", "lop" },
    horns = { "antlers", "stag" },
    tail = { "puff", "deer" },
    color = { "biscuit", "fawn", "cocoa", "snow" },
    pattern = { "solid", "gradient", "spotted" },
  },
}

archetype "critter.red_fox" {
  doc = "Ginger, sharp-faced and bushy-tailed.",
  tags = {
    ears = { "fox", "fennec" },
    tail = "fox",
    face = "fox",
    color = "ginger",
    horns = "none",
    pattern = "solid",
    plumage = { "none", "ruff", "bib" },
  },
}

archetype "critter.kitsune" {
  doc = "A fox spirit with many tails.",
  tags = {
    ears = { "fox", "fennec" },
    tail = "kitsune",
    face = { "fox", "starry" },
    pattern = { "solid", "gradient", "clouds" },
    horns = "none",
    plumage = { "none", "ruff", "bib" },
  },
}

archetype "critter.lion" {
  doc = "A golden cub in a mane.",
  tags = {
    plumage = "mane",
    tail = "lion",
    ears = "bear",
    color = { "honey", "amber" },
    pattern = "solid",
    horns = "none",
  },
}

archetype "critter.tiger" {
  doc = "Orange with dark stripes.",
  tags = {
    pattern = "tiger",
    color = { "ginger", "amber" },
    ears = "bear",
    tail = "cat",
    horns = "none",
    plumage = "none",
  },
}

archetype "critter.snow_leopard" {
  doc = "Rosettes on silver.",
  tags = {
    pattern = "leopard",
    color = { "silver", "snow" },
    ears = { "bear", "lynx" },
    tail = { "cat", "lemur" },
    horns = "none",
  },
}

archetype "critter.giraffe" {
  doc = "Patches and two soft knobs.",
  tags = {
    pattern = "giraffe",
    horns = "giraffe",
    color = { "honey", "amber", "biscuit" },
    ears = { "deer", "lamb" },
    tail = "lion",
    plumage = { "none", "mohawk" },
  },
}

archetype "critter.zebra" {
  doc = "Black on white, with a brush of a mane.",
  tags = {
    pattern = "zebra",
    color = "snow",
    plumage = "mohawk",
    ears = "deer",
    tail = "lion",
    horns = "none",
  },
}

archetype "critter.dalmatian" {
  doc = "A spotted pup.",
  tags = {
    pattern = { "spotted", "cheetah" },
    color = "snow",
    ears = "floppy",
    face = "puppy",
    tail = "puppy",
    horns = "none",
    plumage = "none",
  },
}

archetype "critter.panda" {
  doc = "Round ears and dark patches.",
  tags = {
    pattern = "panda",
    face = "panda",
    ears = "panda",
    color = "snow",
    tail = "puff",
    horns = "none",
    plumage = "none",
  },
}

archetype "critter.lamb" {
  doc = "Wrapped in fleece.",
  tags = {
    plumage = "fleece",
    ears = "lamb",
    horns = { "ram", "buds", "none" },
    tail = { "puff", "poodle" },
    pattern = "solid",
    color = { "snow", "biscuit", "peach", "cotton_candy" },
  },
}

archetype "critter.calf" {
  doc = "A patched coat and small horns.",
  tags = {
    pattern = "cow",
    horns = { "bull", "buds" },
    ears = "lamb",
    tail = "lion",
    plumage = { "none", "garland" },
  },
}

archetype "critter.piglet" {
  doc = "Pink, with a snout and a curly tail.",
  tags = {
    face = "piglet",
    tail = "piglet",
    ears = "folded",
    color = { "bubblegum", "peach" },
    pattern = { "solid", "cow" },
    horns = "none",
    plumage = "none",
  },
}

archetype "critter.dragon" {
  doc = "Scales, horns and wings.",
  tags = {
    horns = { "dragon", "imp" },
    tail = "dragon",
    plumage = "wings",
    pattern = "scales",
    ears = { "fin", "bat", "elf" },
  },
}

archetype "critter.axolotl" {
  doc = "A pink smile in a frill of gills.",
  tags = {
    face = "axolotl",
    plumage = "gills",
    tail = { "mermaid", "goldfish" },
    color = { "bubblegum", "peach", "cotton_candy" },
    pattern = { "solid", "gradient" },
    horns = "none",
    ears = { "bear", "panda" },
  },
}

archetype "critter.bumblebee" {
  doc = "Golden bands and antennae.",
  tags = {
    pattern = "bee",
    horns = "antennae",
    color = "honey",
    plumage = { "fairy", "butterfly", "wings" },
    tail = "puff",
    ears = { "bear", "mouse" },
  },
}

archetype "critter.butterfly" {
  doc = "Antennae and painted wings.",
  tags = {
    plumage = "butterfly",
    horns = "antennae",
  },
}

archetype "critter.peacock" {
  doc = "A crest and a fan of eyes.",
  tags = {
    tail = "peacock",
    plumage = "crest",
    color = { "lagoon", "midnight", "forest" },
    pattern = { "scales", "gradient" },
    horns = "none",
  },
}

archetype "critter.forest_spirit" {
  doc = "A green thing of leaves.",
  tags = {
    horns = { "sprout", "antlers", "stag" },
    tail = { "leaf", "fern" },
    plumage = { "fern", "garland", "wreath" },
    color = { "forest", "pistachio", "mint" },
    pattern = { "daisies", "spotted", "gradient" },
  },
}

archetype "critter.robot" {
  doc = "Metal, wired, and listening.",
  tags = {
    pattern = "circuit",
    material = { "chrome", "brushed" },
    horns = { "antennae", "lantern" },
    plumage = "none",
  },
}
