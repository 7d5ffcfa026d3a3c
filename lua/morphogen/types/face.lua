---@meta _
-- luacheck: ignore 1.. 212
-- The word `face` and the declaration `mood`, for editors. docs/faces.md explains them.

---@class morphogen.EyesFields
---@field position number[] of the left eye, from the socket `head`
---@field size number[] half the width and half the height
---@field paint morphogen.PaintValue
---@field facing? number[]
---@field square? number
---@field lower? number
---@field tilt? number
---@field lid? number
---@field lashes? integer
---@field lash_length? number
---@field inward? number

---@class morphogen.NoseFields
---@field size number[] half the width and half the height
---@field depth? number
---@field raise? number
---@field taper? number
---@field flat? boolean the end of a pig's snout
---@field apart? number makes it a pair of nostrils, each this far from the middle
---@field pout? boolean makes it a ring of lips, which stands for the mouth too
---@field beak? { point?: number, hook?: number } makes it two mandibles, which stand for the mouth too
---@field paint? morphogen.PaintValue

---@class morphogen.TeethFields
---@field size number[] half the width, and the length
---@field along? number
---@field count? integer on each side, in a row that begins at `along`
---@field point? number
---@field single? boolean
---@field color? morphogen.Color

---@class morphogen.MouthFields
---@field width number from the middle to a corner
---@field drop number from the nose down to the lips
---@field height? number what `curl` and `rise` are measured in; the width by default
---@field wrap? number how far behind the nose lies the axis that the lips bend round
---@field curl? number
---@field rise? number
---@field line? number
---@field stem? boolean
---@field gape? number
---@field open? number
---@field teeth? morphogen.TeethFields
---@field paint? morphogen.PaintValue

---@class morphogen.ExpressionFields
---@field eyes? table<"upper"|"lower"|"tilt"|"arch"|"shut"|"height"|"iris"|"out"|"up", number|boolean>
---@field brows? table<"height"|"tilt"|"arch"|"length"|"weight", number>
---@field mouth? table<"smile"|"width"|"round"|"open", number>

---@class morphogen.RestingFields: morphogen.ExpressionFields
---@field pose? table<string, table<"pitch"|"yaw"|"roll", number>> by joint, added to the portrait

---@class morphogen.FaceFields
---@field eyes? morphogen.EyesFields
---@field nose? morphogen.NoseFields
---@field mouth? morphogen.MouthFields
---@field shapes? { center?: number[], from?: number[], to?: number[], radii: number[], blend?: number }[]
---@field resting? morphogen.RestingFields
---@field ink? morphogen.Color
---@field brow_color? morphogen.Color
---@field paint? morphogen.PaintValue

---Features on the head's skin.
---@param fields morphogen.FaceFields
---@return table
function face(fields) end

---@class morphogen.SignFields
---@field top number[][] points along one edge
---@field bottom number[][] as many along the other
---@field color morphogen.Color
---@field at number[] outward and up from the eye's centre, in its half-sizes
---@field size? number
---@field side? "both"|"left"|"right"
---@field floats? boolean it stays flat, and does not lie on the skin

---@class morphogen.MoodFields: morphogen.ExpressionFields
---@field doc? string
---@field signs? morphogen.SignFields[]
---@field duration? number seconds
---@field joints? table<string, table<string, morphogen.CurveValue>> as in a clip
---@field limbs? table<string, table<string, morphogen.CurveValue>> as in a clip

---@param name string
---@return fun(fields: morphogen.MoodFields)
function mood(name) end
