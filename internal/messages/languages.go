package messages

// A Language is one of the catalogue's folders.
type Language struct {
	Code string `json:"code"` // the folder's name, from ISO 639
	Name string `json:"name"` // in the language itself
	Dir  string `json:"-"`    // as HTML's dir attribute has it
}

// Languages returns the catalogue's languages, English first.
func Languages() []Language {
	return []Language{
		{"en", "English", "ltr"},
		{"de", "Deutsch", "ltr"},
		{"es", "Español", "ltr"},
		{"fr", "Français", "ltr"},
		{"pt", "Português", "ltr"},
		{"ar", "العربية", "rtl"},
		{"zh", "简体中文", "ltr"},
	}
}

// Texts reads a language, and returns a function that looks up its texts that take no arguments.
func (l Language) Texts() func(key string) string {
	texts := mustRead(Files, l.Code)
	return func(key string) string { return texts[key]["other"] }
}
