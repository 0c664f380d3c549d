#!/bin/sh
# Usage: embed-page.sh PAGE.html STYLE.css... SCRIPT.js...
#
# Prints, as C, the report's page with its style and script inside it, and with their hashes in its
# content security policy. The scripts become one module: each must follow those that it imports.
set -eu
LC_ALL=C
export LC_ALL

# Joins the files that end in .$1. The element's text starts with the line break after its tag.
joined() {
	suffix=$1
	shift
	echo
	for file; do
		case $file in
		*."$suffix")
			awk '/^import / { importing = 1 }
			     importing { importing = !/;$/; next }
			     { sub(/^export /, ""); print }' "$file"
			;;
		esac
	done
}

sha256_in_hex() {
	if command -v sha256sum >/dev/null; then
		sha256sum
	elif command -v shasum >/dev/null; then
		shasum -a 256
	else
		openssl dgst -sha256 -r
	fi
}

# Three hex digits make two of base 64.
policy_hash() {
	sha256_in_hex | awk '
		function hex(at) { return index("0123456789abcdef", substr($1 "00", at, 1)) - 1 }
		function digit(value) { return substr(digits, value + 1, 1) }
		BEGIN { digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/" }
		length($1) == 64 {
			for (at = 1; at <= 64; at += 3) {
				bits = 256 * hex(at) + 16 * hex(at + 1) + hex(at + 2)
				text = text digit(int(bits / 64)) digit(bits % 64)
			}
		}
		END { if (!text) exit 1; print "sha256-" substr(text, 1, 43) "=" }'
}

# Bytes, since C compilers need not take a string this long.
as_array() {
	echo "const unsigned char $1[] = {"
	od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
	echo "0};"
}

page=$1
shift
style_hash=$(joined css "$@" | policy_hash)
script_hash=$(joined js "$@" | policy_hash)

echo '/* Made by build-aux/embed-page.sh. */'
echo '#include "render/report/page.h"'
{
	sed -e "s|@STYLE_HASH@|$style_hash|" -e "s|@SCRIPT_HASH@|$script_hash|" \
		-e '/<!-- STYLE -->/,$d' "$page"
	printf '<style>'
	joined css "$@"
	echo '</style>'
	sed -e '1,/<!-- STYLE -->/d' -e '/<!-- DATA, THEN SCRIPT -->/,$d' "$page"
} | as_array prof_page_before_data
{
	printf '<script type="module">'
	joined js "$@"
	echo '</script>'
	sed -e '1,/<!-- DATA, THEN SCRIPT -->/d' "$page"
} | as_array prof_page_after_data
