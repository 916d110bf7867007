package groups

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/doublecross/doublecross/proto"
)

// maxNameParts is how many cells, or parts between commas, one name can have. A line with more is a
// list of names, or a row with much besides a name.
const maxNameParts = 3

var (
	listMark = regexp.MustCompile(`^(\p{Nd}{1,3}(\. |[.)、．]| )|[-•*] ) *(\pL)`)
	newline  = regexp.MustCompile(`\r\n|[\r\n\x{2028}]`)
)

// headings are what the first row of a register says above its names, in the site's languages.
var headings = strings.Split("name|names|full name|first name|forename|given name|last name|surname|family name|"+
	"pupil|pupils|pupil name|student|students|student name|"+
	"vorname|nachname|familienname|schüler|nombre|nombres|apellido|apellidos|alumno|alumnos|nom|prénom|élève|élèves|"+
	"nome|sobrenome|apelido|aluno|alunos|姓名|名字|学生|الاسم|اسم الطالب", "|")

// readRegister returns the names in the lines of a list, or the rows of a spreadsheet. It skips empty
// lines and a first line of headings.
func readRegister(entries []string) (names []string, err error) {
	for i, line := range newline.Split(strings.Join(entries, "\n"), -1) {
		cells := nameCells(line)
		if len(cells) == 0 || len(names) == 0 && slices.ContainsFunc(cells, isHeading) {
			continue
		}
		name := strings.Join(cells, " ")
		if len(cells) > maxNameParts || strings.Count(name, ",") >= maxNameParts {
			return nil, proto.Refuse(proto.BadRequest, "groups.notOneName", "line", i+1, "text", fmt.Sprintf("%.40s", name))
		}
		if err := checkName(name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		return nil, proto.Refuse(proto.BadRequest, "groups.namesNeeded")
	}
	return names, nil
}

// nameCells returns the cells of a row that make up a name: without a number, a date of birth or an
// e-mail address beside it, and without the mark of a list's item.
func nameCells(row string) []string {
	var cells []string
	for cell := range strings.FieldsFuncSeq(row, func(r rune) bool { return r == '\t' || r == ';' }) {
		if cell = listMark.ReplaceAllString(tidyName(cell), "$3"); cell != "" {
			cells = append(cells, cell)
		}
	}
	worded := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool {
		return !strings.ContainsFunc(cell, unicode.IsLetter) || strings.Contains(cell, "@")
	})
	if len(worded) == 0 {
		return cells // a teacher may know pupils by their numbers alone
	}
	return worded
}

func isHeading(cell string) bool { return slices.Contains(headings, strings.ToLower(cell)) }

// tidyName gives a name one spelling of its spaces and accents, and takes off the quotes that a
// spreadsheet puts round it.
func tidyName(name string) string {
	name = proto.CleanText(strings.Join(strings.Fields(norm.NFC.String(name)), " "))
	if len(name) >= 2 && name[0] == '"' && name[len(name)-1] == '"' {
		name = strings.TrimSpace(strings.NewReplacer(`""`, `"`, `","`, " ").Replace(name[1 : len(name)-1]))
	}
	if proto.CleanName(name) == "" {
		return ""
	}
	return name
}

func checkName(name string) error {
	if name == "" || utf8.RuneCountInString(name) > proto.MaxPupilName {
		return proto.Refuse(proto.BadRequest, "groups.badPupilName", "limit", proto.MaxPupilName, "text", fmt.Sprintf("%.40s", name))
	}
	return nil
}
