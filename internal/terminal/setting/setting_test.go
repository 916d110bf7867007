package setting

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func TestATypedValueBecomesACommandForThatSettingAlone(t *testing.T) {
	for _, c := range []struct{ name, typed, want string }{
		{"size", "7 X 3", `{"cols":7,"rows":3}`},
		{"seats", "3", `{"seats":["open","open","open"]}`},
		{"seats", "Open, MASTER", `{"seats":["open","master"]}`},
		{"clock", "3m + 2s", `{"clock":{"initial":180,"increment":2}}`},
		{"clock", "180+2", `{"clock":{"initial":180,"increment":2}}`},
		{"clock", "1m30s", `{"clock":{"initial":90,"increment":0}}`},
		{"clock", "none", `{"clock":null}`},
		{"clock", "24h+24h", `{"clock":{"initial":86400,"increment":86400}}`},
		{"days", "3", `{"days":3}`},
		{"days", "none", `{"days":0}`},
		{"public", "On", `{"public":true}`},
		{"fillAfter", "90", `{"fillAfter":90}`},
		{"away-after", "never", `{"awayAfter":0}`},
		{"size", "0", ""}, {"seats", "9", ""}, {"seats", "-1", ""}, {"clock", "5", ""}, {"clock", "0", ""},
		{"clock", "25h", ""}, {"fill-after", "1.5s", ""}, {"public", "perhaps", ""}, {"opening", "danish", ""},
	} {
		setting, err := Find(c.name)
		if err != nil {
			t.Fatal(err)
		}
		settings, got := proto.DefaultSettings(), ""
		if err = setting.Set(&settings, c.typed); err == nil {
			got = string(setting.Command(settings).Settings)
		}
		if got != c.want {
			t.Errorf("%s %q gave %q, %v; want %q", c.name, c.typed, got, err, c.want)
		}
	}
}

// A form finds its place among the choices by what is shown.
func TestEachChoiceIsValidAndShownAsItIsTyped(t *testing.T) {
	for _, setting := range All() {
		for _, choice := range setting.Choices {
			settings := proto.DefaultSettings()
			if setting.Name == Rated.Name {
				settings.Clock = &proto.Clock{Initial: 60}
			}
			err := setting.Set(&settings, choice)
			if shown := setting.Show(settings); err != nil || settings.Validate() != nil || shown != choice && setting.Name != Seats.Name {
				t.Errorf("%s %q is shown as %q, %v", setting.Name, choice, shown, err)
			}
		}
	}
}
