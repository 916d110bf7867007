package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/doublecross/doublecross/proto"
)

// A name is judged by its words, because most rude words are also parts of surnames and places:
// Hitchcock, Yamashita, Nazir, Penistone. What these rules miss is left to reports.
var (
	// rudeAnywhere has what is rude however the name is divided.
	rudeAnywhere = regexp.MustCompile(`f+u+c+k|phuck|fvck|n+i+g{2,}e+r|faggot|a[sr][se]e?hole|(dumb|kissmy|suckmy)ass|bitch|whore|` +
		`blowjob|handjob|dildo|cocksuck|suckmy|dickhead|(bull|eat|dip|horse)shit|shit(head|face|hole|bag)|pa?edophile|hitler|siegheil|` +
		`arschloch|hurensohn|wichser|scheisse|hijo?de?puta|gilipollas|pendejo|filsdepute|connard|encule|caralho|filhodaputa|` +
		`操你|肏|傻逼|傻屄|你妈的|شرموط|كسمك|منيوك`)
	// innocent has the names that hold one of those all the same.
	innocent = regexp.MustCompile(`snigger|shitler|whitler|^bitche$|[aeiou]bitch$|whorel|fuckner`)
	// rudeWord has what is rude only as a word by itself.
	rudeWord = regexp.MustCompile(`^(big|my|your|ur|stupid|dumb|little)?(c+u+n+t+|s+h+i+t+(ty|ter)?|fck|fag|nigga[hz]?|twat|slut|wank(er)?|` +
		`penis|vagina|pussy|cock|tit(s|tie)|anus|porno?|rape|rapist|retard(ed)?|nazi|kkk|kike|spic|chink|paki|tranny|bastard|jizz|` +
		`fotze|schlampe|puta|mierda|cabron|maricon|merde|pute|salope|porra|buceta)s?(face|head|lord|licker)?$`)
	// rudeSurname has surnames that are rude only with such a word before them.
	rudeSurname = regexp.MustCompile(`^(big|my|your|ur|suck)(dick|ass)$`)

	// staff and builtIn match a name's outline.
	staff   = regexp.MustCompile(`^(admin|administrator|moderator)s?$`)
	builtIn = regexp.MustCompile(`^(anonymous|master|doubiecros|system|suport|staf|oficiai)$`) //nolint:misspell // These are as folding leaves them.
)

// lookAlikes spells the letters that digits, signs and other alphabets are used for.
var lookAlikes = strings.NewReplacer(strings.Fields(`0 o 1 i 3 e 4 a 5 s 7 t @ a $ s ! i
	à a á a â a ã a ä a å a ç c è e é e ê e ë e ì i í i î i ï i ñ n ò o ó o ô o õ o ö o ø o ù u ú u û u ü u ß ss
	а a с c е e і i к k о o р p ѕ s т t у y х x α a ε e ι i κ k ο o υ u`)...)

// CheckName refuses a name that is plainly offensive.
func CheckName(name string) error {
	if Offensive(name) {
		return proto.Refuse(proto.BadRequest, "moderation.offensiveName")
	}
	return nil
}

// Offensive reports whether a name is plainly offensive, in any of the catalogue's languages.
func Offensive(name string) bool {
	words, whole := readings(name)
	rude := func(word string) bool { return rudeWord.MatchString(word) || rudeSurname.MatchString(word) }
	// Words that are set apart are not run together, or Rabbit Chess would be refused.
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == ' ' }) {
		if _, joined := readings(part); rudeAnywhere.MatchString(innocent.ReplaceAllString(joined, " ")) && startsAWord(part, joined) {
			return true
		}
	}
	return slices.ContainsFunc(words, rude) || rude(whole) || rudeAnywhere.FindString(whole) == whole && whole != ""
}

// startsAWord reports whether something rude in a name lies within one of its words, or begins where one does.
func startsAWord(name, joined string) bool {
	words := splitWords(name)
	for i, word := range words {
		at := rudeAnywhere.FindStringIndex(spell(strings.Join(words[i:], "")))
		if rudeAnywhere.MatchString(spell(word)) || at != nil && at[0] == 0 {
			return true
		}
	}
	return rudeAnywhere.FindString(joined) == joined
}

// PassesForTheService reports whether a handle could be taken for the staff, a built-in bot or a deleted account.
func PassesForTheService(handle string) bool {
	words, whole := readings(handle)
	bare := spell(strings.TrimFunc(handle, func(r rune) bool { return !unicode.IsLetter(r) }))
	isStaff := func(word string) bool { return staff.MatchString(outline(word)) }
	return slices.ContainsFunc(append(words, whole, bare), isStaff) || builtIn.MatchString(outline(whole)) || builtIn.MatchString(outline(bare))
}

// outline makes the same of letters that look the same, and of a letter that is doubled.
func outline(word string) string {
	return string(slices.Compact([]rune(strings.NewReplacer("l", "i", "rn", "m").Replace(word))))
}

// readings returns a name's words, with digits read both as letters and as gaps, and the name as one word.
func readings(name string) (words []string, whole string) {
	for _, word := range splitWords(name) {
		words = append(words, spell(word), spell(strings.Trim(word, "0123456789!")))
		for part := range strings.FieldsFuncSeq(word, unicode.IsDigit) {
			words = append(words, spell(part))
		}
	}
	return words, spell(name)
}

var wordForm = regexp.MustCompile(`\p{Lu}[\p{Lu}\d@$!]*\p{Lu}\d*(?:\b|_)|\p{Lu}*[\p{Ll}\p{Lo}\d@$!]+|\p{Lu}+`)

// splitWords divides a name at its gaps, and where a capital follows a small letter.
func splitWords(name string) []string { return wordForm.FindAllString(looks(name), -1) }

// spell returns the plain letters that a text stands for.
func spell(text string) string {
	const fullWidthOffset = 'ａ' - 'a'
	return strings.Map(func(r rune) rune {
		switch {
		case 'ａ' <= r && r <= 'ｚ':
			return r - fullWidthOffset
		case unicode.IsLetter(r):
			return r
		}
		return -1
	}, lookAlikes.Replace(strings.ToLower(text)))
}
