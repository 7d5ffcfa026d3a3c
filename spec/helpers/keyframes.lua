-- A track's values as a list, whether it holds them as one or as packed floats.
return function(track)
  local values = track.values or {}
  for first = 1, track.packed and #track.packed or 0, 4 do
    values[#values + 1] = string.unpack("<f", track.packed, first)
  end
  return values
end
