package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
)

const passwordHelp = "A password is typed unseen, or else read as a line of standard input."

func (a *app) registerCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "register HANDLE",
		Short: "Make an account, which keeps the games that you played as a guest",
		Long: "Make an account and sign in to it. A handle is 3 to 20 letters, digits, _ or -.\n" +
			"A password is 8 to 256 characters. " + passwordHelp,
		Example:           a.examples("register susan", "register deep-box --program    # for your bot; you stay who you are"),
		Args:              takes(1, 1, "a handle"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	program := command.Flags().Bool("program", false, "the account is for a bot, which uses it by --name HANDLE")
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, handle := command.Context(), handleIn(args[0])
		login, err := a.me.Login(a.server, map[bool]string{true: handle}[*program])
		if err != nil {
			return err
		}
		if login.Handle != "" {
			return fmt.Errorf("%s is signed in here already: use the logout command first", login.Handle)
		}
		if err := login.Save(); err != nil { // find out now whether the session can be kept
			return err
		}
		password, err := a.secrets().readNew(ctx)
		if err != nil {
			return err
		}
		session, err := a.me.SignUp(ctx, login, handle, password)
		return a.welcome(login, session, err)
	}
	return command
}

func (a *app) loginCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "login [HANDLE]",
		Short: "Sign in to your account, or to your bot's",
		Long:  "Sign in with a password, or with a code from a device that is signed in.\n" + passwordHelp,
		Example: a.examples(
			"login susan",
			"login --code K7QM2X4P          # a code from another device",
			"login --another-device         # show such a code",
			"login susan --recover          # the password is forgotten",
		),
		Args:              takes(0, 1, "a handle"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	code := command.Flags().String("code", "", "sign in with this `CODE` from another device")
	share := command.Flags().Bool("another-device", false, "show a short-lived code with which another device can sign in")
	recovering := command.Flags().Bool("recover", false, "give the recovery code, and then a new password")
	command.MarkFlagsMutuallyExclusive("code", "another-device", "recover")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		ctx, proof := command.Context(), proto.SignIn{Code: *code}
		switch {
		case *share:
			return a.showDeviceCode(ctx)
		case *code == "" && len(args) == 0:
			return usageError{errors.New("login needs a handle, or --code")}
		}
		if err = a.askBeforeChangingPlayer(ctx); err == nil && *code == "" {
			proof, err = a.askForProof(ctx, handleIn(args[0]), *recovering)
		}
		if err != nil {
			return err
		}
		return a.signIn(ctx, proof)
	}
	return command
}

func (a *app) askForProof(ctx context.Context, handle string, recovering bool) (proof proto.SignIn, err error) {
	proof.Handle = handle
	input := a.secrets()
	if !recovering {
		proof.Password, err = input.read(ctx, "password")
		return proof, err
	}
	if proof.Recovery, err = input.read(ctx, "recovery code"); err == nil {
		proof.Password, err = input.readNew(ctx)
	}
	return proof, err
}

func (a *app) signIn(ctx context.Context, proof proto.SignIn) error {
	login, session, err := a.me.SignIn(ctx, a.server, proof)
	if err := a.welcome(login, session, err); err != nil {
		return err
	}
	if things := a.me.GuestsThings(ctx, login); things != "" && !login.Program {
		fmt.Printf("As a guest here you have %s. To give them to this account, use: account bring\n", things)
	}
	return nil
}

// welcome shows a recovery code even if the session could not be kept, since the server cannot show it again.
func (a *app) welcome(login *profile.Login, session proto.Session, unkept error) error {
	handle := proto.CleanName(session.Handle)
	switch {
	case unkept != nil:
	case login.Program:
		fmt.Printf("the program %s is signed in at %s: give its bot commands --name %[1]s\n", handle, a.server)
	default:
		fmt.Printf("signed in as %s at %s\n", handle, a.server)
	}
	if session.Recovery != "" {
		fmt.Printf("recovery code: %s\nKeep it safe. It is shown only now, and is the only way in if you forget the password.\n", proto.CleanText(session.Recovery))
	}
	return unkept
}

func (a *app) showDeviceCode(ctx context.Context) error {
	service, err := a.service(a.server)
	if err != nil {
		return err
	}
	code, err := service.DeviceCode(ctx)
	if proto.IsRefusal(err, proto.BadLogin) {
		var password string
		if password, err = a.secrets().read(ctx, "password"); err != nil {
			return err
		}
		code, err = service.DeviceCodeWithPassword(ctx, password)
	}
	if err != nil {
		return service.Explain(err)
	}
	_, err = fmt.Printf("code: %s\nIt signs in one device within %s, on the sign-in page or by login --code.\n", proto.CleanText(code.Code), describe.Seconds(code.ExpiresIn))
	return err
}

func (a *app) logoutCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "logout",
		Short:   "Sign out, and play as a guest again",
		Example: a.examples("logout", "logout --bot deep-box"),
		Args:    noArguments,
	}
	program := command.Flags().String("bot", "", "sign out your bot of this `HANDLE` instead")
	command.RunE = func(command *cobra.Command, _ []string) error {
		login, err := a.me.Login(a.server, handleIn(*program))
		if err != nil {
			return err
		}
		if login.Session == "" {
			_, err := fmt.Println("nobody was signed in at", a.server)
			return err
		}
		if *program == "" {
			if err := a.askBeforeChangingPlayer(command.Context()); err != nil {
				return err
			}
		}
		handle := login.Handle
		if err := a.me.SignOut(command.Context(), login); err != nil {
			return err
		}
		_, err = fmt.Println("signed out", handle)
		return err
	}
	return command
}

// secrets warns first if the password would cross a network unencrypted.
func (a *app) secrets() secrets {
	if strings.HasPrefix(a.server, "http:") && !address.IsLoopback(a.server) {
		fmt.Fprintf(os.Stderr, "%s does not use https, so others on the network could read the password\n", a.server)
	}
	return newSecrets()
}

// handleIn takes a handle as the client prints it, or bare.
func handleIn(text string) string { return strings.TrimPrefix(strings.TrimSpace(text), "@") }
