-- Places on the skin of the critter's sculpt that paint can name. Each is computed once, when it is first needed.

---A formula that is below 1 inside an ellipsoid.
local function ellipsoid(x, y, z, width, height, depth)
  return ("((%s) / %s)^2 + ((y - %s) / %s)^2 + ((z - %s) / %s)^2"):format(x, width, y, height, z, depth)
end

---A formula that is 1 inside any of some ellipsoids, and fades out over a few millimetres.
local function inside(...)
  return ("smoothstep(1.1, .9, min(%s))"):format(table.concat({ ... }, ", "))
end

local BIB = ellipsoid("x", ".165", ".125", ".060", ".088", ".075")
local THROAT = ellipsoid("x", ".225", ".105", ".070", ".060", ".066")
local UNDERSIDE = ellipsoid("x", ".045", "(-.015)", ".070", ".035", ".085")
local CHEEK = ellipsoid("abs(x) - .09", ".258", ".157", ".1", ".062", ".1")
local MUZZLE = ellipsoid("x", ".258", ".197", ".052", ".063", ".12")

return {
  pale = ("max(%s, smoothstep(.051, .044, y))"):format(inside(BIB, THROAT, UNDERSIDE)),
  -- Two lines on the front of each paw.
  toes = [[smoothstep(.0011 + .6 * texel, .0011 - .6 * texel, abs(abs(abs(x) - select(z > 0, .059, .078)) - .0125))
    * smoothstep(.036, .026, y) * smoothstep(.25, .45, nz)]],
  -- Markings taper away down the legs and towards the middle of the face.
  bare = [[max(smoothstep(.10, .055, y),
    head * smoothstep(.06, .12, z) * smoothstep(1.25, .92, hypot(x / .145, (y - .305) / .1)))]],
  -- Metal round the eyes looks like spectacles.
  soft = "max(pale, head * smoothstep(.06, .12, z) * smoothstep(1.12, .95, hypot(x / .165, (y - .29) / .11)))",

  -- The pale areas that a face chooses among.
  jowls = inside(CHEEK, MUZZLE),
  chin = ("smoothstep(1.08, .92, %s)"):format(ellipsoid("x", ".262", ".192", ".066", ".064", ".1")),
  heart = [[max(jowls,
    smoothstep(.1, .13, z) * smoothstep(1.07, .93, ((abs(x) - .066) / .078)^2 + ((y - .324) / .088)^2))]],
  blaze = [[max(jowls, smoothstep(.1, .13, z)
    * smoothstep(.002, -.002, abs(x) + .004 - .021 * sqrt(clamp((.432 - y) / .045)) - 14 * max(.365 - y, 0)^2))]],

  -- Zones that spare the rest of the head the cost of a face's marks.
  eye_zone = "z > .11 and abs(y - .32) < .065",
  brow_zone = "z > .11 and abs(y - .395) < .035 and abs(abs(x) - .06) < .04",
  cheek_zone = "z > .11 and abs(y - .268) < .036 and abs(x) > .06",
}
