package e2e

import "testing"

// lostEarly is a 5x5 game that level 8 lost to level 10, with no mistake that a first answer proves.
const lostEarly = "59 19 47 27 42 38 31 48 51 49 40 28 24 25 56 13 1 23 3 35 34 37 10 26 45 12 17 44 52 18 " +
	"53 14 46 21 55 30 2 6 32 11 39 33 7 8 5 0 36 9 4 41 20 15 43 16 50 22 54 57 58 29"

// holdReviews lets a review through as far as its first summary, since how deep the rest gets depends on
// the machine. window.deepen then sends that summary again, about another move.
const holdReviews = `{
	const real = fetch;
	window.fetch = async (url, init) => {
		const response = await real(url, init);
		if (!String(url).endsWith('/review')) return response;
		const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
		let text = '';
		while (!/"summary":.*\n/.test(text)) text += (await reader.read()).value;
		reader.cancel();
		const [first, line] = text.match(/^[^]*?(\{"summary":.*\n)/);
		const { summary } = JSON.parse(line);
		summary.headline.ply = 4;
		summary.headline.title.args.move = 5;
		return new Response(new ReadableStream({ start(stream) {
			const send = (lines) => stream.enqueue(new TextEncoder().encode(lines));
			send(first);
			window.deepen = () => send(JSON.stringify({ summary }) + '\n{"done":true}\n');
		} }));
	};
}`

func TestTheMoveAtWhichTheChanceFellIsShownAndTriedAgain(t *testing.T) {
	t.Parallel()
	p := newPerson(t, phone)
	p.beforeEachPage(holdReviews)
	p.open(startService(t).URL)
	p.tolerate("400") // the file does not say its size
	p.openImport()
	p.pickFile([]byte(lostEarly))
	p.fill("Size in boxes", "5x5")
	p.click("Open")
	p.sees("The game slipped away at move")
	p.expect(`document.querySelector('.plot .guess').getAttribute('points').startsWith('0,')`)
	p.audit("review-fell")

	p.expect(`deepen() ?? true`)
	p.sees("Show what a deeper look found")
	p.expect(`!document.querySelector('.commentary h2').textContent.endsWith('move 5')`)
	p.click("Show me")
	p.sees("chance of winning fell")
	p.has(1, "[data-played]")
	p.has(1, ".verdict.estimated")
	better := read[int](p, `Number(document.querySelector('[data-better]').dataset.better)`)
	p.audit("review-fall")

	p.click("End")
	p.click("Learn from your mistakes")
	p.sees("Find one move that is better")
	p.clickEdge(read[int](p, `Number(document.querySelector('[data-played]').dataset.played)`))
	p.sees("This move made the game harder to win")
	p.click("Try again")
	p.clickEdge(better)
	p.sees("That is better than the move in the game")
}
