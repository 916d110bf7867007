package evaluator

// A browser's download has room for only one file of weights.
var (
	Small = Trained
	Large = Trained
)
