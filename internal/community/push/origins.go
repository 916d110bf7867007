package push

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// knownOrigin matches the push services of Chrome, Firefox, Safari and Edge.
var knownOrigin = regexp.MustCompile(
	`^https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com|([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com))$`)

// Origins are the push services that a server may contact besides the browsers' own.
type Origins []string

// ParseOrigins reads origins such as "https://push.example.org".
func ParseOrigins(list []string) (origins Origins, err error) {
	for _, text := range list {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		address, origin := parseOrigin(text)
		if origin == "" || strings.Trim(address.RequestURI(), "/") != "" {
			return nil, fmt.Errorf("%q is not an origin, such as https://push.example.org", text)
		}
		origins = append(origins, origin)
	}
	return origins, nil
}

// parseOrigin returns an address with its origin, which is "" unless it is a plain one of HTTP or HTTPS.
func parseOrigin(text string) (*url.URL, string) {
	address, err := url.Parse(text)
	if err != nil || address.User != nil || address.Hostname() == "" {
		return nil, ""
	}
	port, known := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	if !known || strings.ContainsFunc(address.Host, func(r rune) bool { return r > '~' }) {
		return nil, ""
	}
	return address, address.Scheme + "://" + strings.TrimSuffix(strings.ToLower(address.Host), port)
}

func (o Origins) allow(endpoint string) bool {
	_, origin := parseOrigin(endpoint)
	return knownOrigin.MatchString(origin) || slices.Contains(o, origin)
}
