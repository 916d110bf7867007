package table

import (
	"strconv"
	"strings"
	"testing"
)

func TestOffensiveNames(t *testing.T) {
	for name := range strings.SplitSeq("fuck,FuckYou,xXfuckerXx,f_u_c_k,F U C K,fuuuck,Fück,ｆｕｃｋ,fu\u200bck,motherfucker99,n1gger,Nigga,sh1t,$hit,ShitHead,shit_head,"+
		"shit123,Cunt,big_cunt,CUNT,c-u-n-t,BigDick,Nazi88,HeilHitler,a55hole,AssHole,Bitch,b1tch3s,son of a bitch,Slut69,Penis,Rapist,"+
		"Hurensohn,hijo de puta,Salope,caralho,傻逼,شرموطة,Year 5 wankers", ",") {
		if !Offensive(name) {
			t.Errorf("%s is let through", name)
		}
	}
}

func TestOrdinaryNames(t *testing.T) {
	ordinary := strings.Split("Scunthorpe,Penistone,Essex,Sussex,Middlesex,Clitheroe,Lightwater,Arsenal,Cockermouth,Shitterton,Bitche,Nigeria,Niger,Montenegro,"+
		"Hitchcock,Hancock,Babcock,Cockburn,Peacock,Dickens,Dickinson,Dick,Van Dyke,Cummings,Butt,Butts,Assange,Hassan,Cassidy,Glass,Sexton,Fagan,Titus,Wang,Wankel,Kuntz,"+
		"Yamashita,Matsushita,Kinoshita,Takeshita,Dikshit,Harshit,Kshitij,Nazir,Nazia,Ashkenazi,Fukuda,Fukushima,Phuket,Phuc,Analise,Janus,Draper,Therapist,Spicer,"+
		"Pakistan,Computer,Laputa,Reputation,Schwarzenegger,Marseille,Lipshitz,Whitler,Rabbit Chess,RabbitChess,HobbitChris,Masters,Masterson,ChessMaster,"+
		"Badminton,Strong,Modesty,Stafford,Adminah,Susan1975,player455,José,Müller,Иван,王伟,محمد", ",")
	for i := range 3000 {
		ordinary = append(ordinary, MadeUpName(strconv.Itoa(i)), strings.ReplaceAll(MadeUpName(strconv.Itoa(i)), " ", "")+strconv.Itoa(i))
	}
	for _, name := range ordinary {
		if Offensive(name) || PassesForTheService(name) {
			t.Errorf("%s is refused", name)
		}
	}
}

func TestHandlesThatPassForTheService(t *testing.T) {
	for handle := range strings.FieldsSeq("admin ADMIN Adm1n AdmIn admln adrnin 4dmin a_d_m_i_n admin_ admin123 SiteAdmin Anonymous An0nym0us anonymous7 " +
		"Master M4ster Ma5ter _master_ Masster Master2 rnaster Moderator m0derator Doublecross") {
		if !PassesForTheService(handle) {
			t.Errorf("%s is let through", handle)
		}
	}
}
