# Reads the --help of any of the three programs, so that manual pages and completions cannot drift from it.
# Prints a record for each part, with tabs between its fields:
#   text LINE | usage LINE | heading NAME | example LINE | option FLAGS VALUE TEXT | item NAME VALUE TEXT
function flush() {
  if (entry != "") print entry
  entry = ""
}

function start_entry(line, gap, left, text, flags, value) {
  sub(/  +REQUIRED/, " REQUIRED", line)
  gap = index(line, "  ")
  left = gap ? substr(line, 1, gap - 1) : line
  text = gap ? substr(line, gap) : ""
  sub(/^ +/, "", text)
  gsub(/, -/, ",-", left)
  sub(/ +(REQUIRED|Excludes:|Needs:).*/, "", left)
  gap = index(left, " ")
  flags = gap ? substr(left, 1, gap - 1) : left
  value = gap ? substr(left, gap + 1) : ""
  entry = (flags ~ /^-/ ? "option" : "item") "\t" flags "\t" value "\t" text
}

{
  indent = match($0, /[^ ]/) - 1
  line = substr($0, indent + 1)
}
indent < 0 { flush(); if (part == "usage") part = ""; next }
/^Usage:/ { part = "usage"; sub(/^Usage: */, "", line) }
part == "usage" && (indent > 0 || /^Usage:/) { if (line != "") print "usage\t" line; next }
indent == 0 && /^[^.]*:$/ { flush(); part = substr(line, 1, length(line) - 1); print "heading\t" part; next }
indent == 0 { flush(); print "text\t" line; next }
part ~ /^Example/ { print "example\t" line; next }
indent > 8 && entry != "" { entry = entry (entry ~ /\t$/ ? "" : " ") line; next }
{ flush(); start_entry(line) }
END { flush() }
