package flags

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/open-feature/go-sdk-contrib/providers/ofrep"
	"github.com/open-feature/go-sdk/openfeature"

	"github.com/onepart/onepart/config"
)

func newOFREP(settings config.OFREP) *ofrep.Provider {
	options := []ofrep.Option{ofrep.WithClient(&http.Client{Timeout: settings.Timeout, Transport: strictNotFound{}})}
	if settings.Token != "" {
		options = append(options, ofrep.WithBearerToken(settings.Token))
	}
	return ofrep.NewProvider(settings.URL, options...)
}

// evaluate returns no mode where the flag is missing, disabled or empty.
func evaluate(ctx context.Context, client *openfeature.Client, flag string, connection *config.Connection) (config.Mode, error) {
	target := openfeature.NewEvaluationContext(connection.ID, map[string]any{"connectionId": connection.ID, "connectionType": connection.Type})
	// Asked for as an object, since the flag may be a text or a boolean.
	details, err := client.ObjectValueDetails(ctx, flag, nil, target)
	if details.ErrorCode == openfeature.FlagNotFoundCode {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	switch value := details.Value.(type) {
	case nil:
		if details.Reason == "" {
			return "", errors.New("the answer is not an OFREP provider's")
		}
		return "", nil
	case bool:
		if value {
			return config.On, nil
		}
		return config.Off, nil
	case string:
		if mode := config.Mode(value); mode == "" || mode.Valid() {
			return mode, nil
		}
	}
	return "", fmt.Errorf("the flag %s is %v, and must be off, shadow or on", flag, details.Value)
}

// strictNotFound tells a provider that has no such flag from a proxy that has no such provider. The
// library reads every 404 as the first, which would drop the last known value in an outage.
type strictNotFound struct{}

func (strictNotFound) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusNotFound {
		return response, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	if !bytes.Contains(body, []byte(openfeature.FlagNotFoundCode)) {
		return nil, errors.New("404, and not from an OFREP provider")
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}
