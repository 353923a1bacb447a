package collection

import (
	"testing"

	"github.com/onepart/onepart/config"
)

func TestWhichNamesAreBuildsOfAnAlias(t *testing.T) {
	builds := map[string]string{"acme": "acme_v9", "t1": "t1_20260101", "t2": "t22", "bolt": "blue_bolt", "acme_v1": "acme_v1_2"}
	aliases := Aliases{pattern: &config.Typesense{Collection: "{connection}"}, targets: builds, builds: builds}
	for id, isBuild := range map[string]bool{
		"acme_v9": true, "acme_v8": true, "acme_v10": true, "t1_20251231": true, "t22": true, "blue_bolt": true,
		"acme": false, "acme_east": false, "acme_v1": false, "acme2": false, "t10": false, "t10_2": false, "t23": false, "other": false,
	} {
		if err := aliases.Check(id); (err != nil) != isBuild {
			t.Errorf("%s: %v", id, err)
		}
	}
}
