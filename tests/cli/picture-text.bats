# Names in other scripts than Latin, in pictures. Poppler, Ghostscript and Netpbm read them back.

load helpers

NAMES=(分配内存 メモリを確保する 메모리할당 הקצאה تخصيص จัดสรร स्मृति_क्षेत्र выделить '<b>größe</b>&amp')

needs_fonts() {
	local language
	needs fc-list pdftotext gs pngtopnm
	for language in zh-cn ja ko he ar th hi und-zsye; do
		[[ $(fc-list ":lang=$language") ]] || skip "no font is installed for $language"
	done
}

# heap NAME...: a heap profile with those bands.
heap() {
	printf '%s\n' 'JOB "job"' 'DATE "today"' 'SAMPLE_UNIT "seconds"' 'VALUE_UNIT "bytes"'
	for time in 0 1; do
		echo "BEGIN_SAMPLE $time" && printf '%s\t100\n' "$@" && echo "END_SAMPLE $time"
	done
}

# title_pixels FORMAT TITLE: the title of a grey flame graph, cropped to its ink. An em is 16 pixels.
title_pixels() {
	proftool flame - --title "$2" --theme print -o "title.$1" <<<'main 1' >/dev/null
	if [[ $1 == png ]]; then
		pngtopnm title.png
	else
		gs -q -dSAFER -dEPSCrop -r72 -sDEVICE=ppmraw -o - "title.$1"
	fi | pamcut -height 36 | pnmcrop
}

# from_the_left TITLE: its characters in a PDF, but for spaces and marks of direction.
from_the_left() {
	proftool flame - --title "$1" -o title.pdf <<<'main 1' >/dev/null
	pdftotext -bbox title.pdf - | sed 's/\xe2\x80[\x8e\x8f]//g' |
		awk -F '[">]|</' '/<word/ && $4 < 25 && $10 { print $2, $10 }' | sort -n | cut -d ' ' -f 2 |
		tr -d '\n'
}

@test "names in every script can be read back from a PDF, and markup stays text" {
	needs_fonts
	heap "${NAMES[@]}" >x.hp
	printf 'main;%s 1\n' "${NAMES[@]}" >x.folded
	same "$(proftool graph x.hp -o graph.pdf 2>&1 >/dev/null)" ''
	same "$(proftool flame x.folded --size 2400x200 -o flame.pdf 2>&1 >/dev/null)" ''
	same "$(proftool hp2ps x.hp 2>&1)" ''
	for name in "${NAMES[@]}"; do
		contains "$(pdftotext graph.pdf -)" "$name"
		[[ $name == '<'* ]] || contains "$(pdftotext flame.pdf -)" "$name"
	done
}

@test "in every format ideographs are an em wide, Arabic is joined, and emoji have colour" {
	local format width
	needs_fonts
	for format in png pdf ps eps; do
		read -r width _ < <(title_pixels $format 国国国国国国国国国国 | pamfile -size)
		((width >= 9 * 16 + 12 && width <= 10 * 16 + 2))
		# Between two others, the letter beh is less than half as wide as on its own.
		read -r width _ < <(title_pixels $format بببببببببب | pamfile -size)
		read -r alone _ < <(title_pixels $format ب | pamfile -size)
		((width < 6 * alone))
		title_pixels $format 🍎 | ppmhist -noheader | awk '$1 > 180 && $2 < 100 { red = 1 } END { exit !red }'
	done
}

@test "Hebrew runs from the right, and leaves the figures after it in their place" {
	needs_fonts
	same "$(from_the_left 'אבג 12 345 end')" 'גבא12345end'
	same "$(from_the_left 'אבג דהו 12')" 'והדגבא12'
	same "$(from_the_left $'name\xe2\x80\xae 12 345')" 'name12345'
}

@test "one warning names a character that no font has" {
	needs fc-match
	mkdir fonts
	ln -s "$(fc-match -f '%{file}' 'DejaVu Sans')" fonts/
	echo "<fontconfig><dir>$PWD/fonts</dir><cachedir>$PWD/cache</cachedir></fontconfig>" >fonts.conf
	heap 内存 内部 größe >x.hp
	for format in png pdf ps eps; do
		FONTCONFIG_FILE=$PWD/fonts.conf run -0 --separate-stderr proftool graph x.hp -o x.$format
		# shellcheck disable=SC2154 # run sets it.
		same "${#stderr_lines[@]}" 1
		contains "${stderr_lines[0]}" 'warning: no installed font has U+5185 (内)'
	done
	# An SVG is drawn with its reader's fonts, so ours make no difference.
	same "$(FONTCONFIG_FILE=$PWD/fonts.conf proftool graph x.hp -o bare.svg 2>&1 >/dev/null)" ''
	proftool graph x.hp -o x.svg
	cmp bare.svg x.svg
}

@test "a pile of accents, a line separator and bytes that are not UTF-8 stay on one line" {
	needs_fonts
	same "$(from_the_left $'one\xe2\x80\xa8two\xef\xbf\xbfthr\xe9e')" 'onetwothrée'
	proftool flame - --title "x$(printf '\xcc\x81%.0s' {1..5000})" -o x.pdf <<<'main 1'
	(($(pdftotext x.pdf - | grep -o $'\xcc\x81' | wc -l) <= 30))
}
