package groups

import (
	"strings"
	"testing"
)

func TestARegisterReadsAsPeoplePasteIt(t *testing.T) {
	for pasted, want := range map[string]string{
		"Ann B\nBen C":                       "Ann B|Ben C",
		"\ufeffAnn  B \r\n\r\n Ben\u00a0C\r": "Ann B|Ben C",
		"First name\tSurname\tBorn\nAnn\tBell\t2016-03-01\nBen\tCole\t02/11/2015": "Ann Bell|Ben Cole",
		"17\tAnn Bell\tann@example.org\n\t\t\n18\tBen Cole\t":                     "Ann Bell|Ben Cole",
		"Nom;Prénom\nDupont;Zoe\u0301":                                            "Dupont Zoé",
		"1. Ann\n2) Ben\n3 Cat\n- Dan\n• Eve\n10.Fay":                             "Ann|Ben|Cat|Dan|Eve|Fay",
		"\"Bell, Ann\"\n\"Ben \"\"Benny\"\" Cole\"\n\"Cat\",\"Dean\"":             `Bell, Ann|Ben "Benny" Cole|Cat Dean`,
		"Sam\nSam\nO'Neil-Ng, Jo, Jr.":                                            "Sam|Sam|O'Neil-Ng, Jo, Jr.",
		"姓名\n1、王芳\nسارة\u202e":                                                    "王芳|سارة",
		"101\n102\nPupil 3\n=SUM(A1)":                                             "101|102|Pupil 3|=SUM(A1)",
		"Ann\nName":                                                               "Ann|Name",

		"Ann, Ben, Cat, Dan":       "line 1 seems to hold more than one name",
		"Eve\nAnn\tBen\tCat\tDan":  "line 2 seems to hold more than one name",
		strings.Repeat("Ann ", 30): "1 to 80 characters",
		" \n\u200b\n":              "give the pupils' names",
	} {
		names, err := readRegister([]string{pasted})
		if got := strings.Join(names, "|"); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q and %v, want %q", pasted, got, err, want)
		}
	}
}
