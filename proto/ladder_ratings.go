package proto

var rungRatings = [...]int{400, 600, 800, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2400, 2600}
