package fair

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func served(t *Ticket) bool {
	select {
	case <-t.served:
		return true
	default:
		return false
	}
}

func TestAddressesTakeTurns(t *testing.T) {
	q := NewQueue(1)
	var tickets []*Ticket
	for address := range strings.SplitSeq("aaaabbxc", "") {
		tickets = append(tickets, q.Join(address))
	}
	tickets[6].Leave() // x gives up its place
	tickets = slices.Delete(tickets, 6, 7)
	var order []string
	for len(tickets) > 0 {
		i := slices.IndexFunc(tickets, served)
		if slices.ContainsFunc(tickets[i+1:], served) {
			t.Fatal("two tasks have the one worker")
		}
		order = append(order, tickets[i].address)
		tickets[i].Leave()
		tickets = slices.Delete(tickets, i, i+1)
	}
	if strings.Join(order, "") != "aabcaba" || q.free != 1 || len(q.tickets)+len(q.rotation)+q.Waiting() != 0 {
		t.Errorf("served %s, and left %+v", order, q)
	}
}

func TestNoFewAddressesCanFillTheQueue(t *testing.T) {
	q := NewQueue(0)
	taken := func(address func(i int) string) (count int) {
		for i := range 2 * Most {
			if q.Join(address(i)) != nil {
				count++
			}
		}
		return count
	}
	got := []int{
		taken(func(int) string { return "one" }),
		taken(func(i int) string { return "few" + strconv.Itoa(i%5) }),
		taken(strconv.Itoa),
	}
	if want := []int{MostPerAddress, Crowded - MostPerAddress, Most - Crowded}; !slices.Equal(got, want) {
		t.Errorf("one address, a few and many got %v places, want %v", got, want)
	}
}
