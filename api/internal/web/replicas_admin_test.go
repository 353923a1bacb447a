package web_test

import (
	"testing"

	"github.com/onepart/onepart/config"
)

func TestOnReplicasTheModeAndTheKillSwitchReachEveryone(t *testing.T) {
	onReplicas(t, func(_ *testing.T, site *site) {
		rep := site.signIn("user", "casey", "ck")
		// A user's search is answered from a replica's memory, so it shows that each has the change.
		wantMode := func(mode config.Mode, rows int) {
			for range replicas {
				site.wantMode("ck", mode)
			}
			rep.lookUp("")
			rep.lookUp("86998200005")
			rep.count(".rows > li", rows)
		}
		admin := site.signIn("admin", "ada")
		admin.manageCK()
		admin.setMode("shadow", "Trying it out")
		admin.see("#mode", "Merge mode shadow")
		wantMode(config.Shadow, 2)

		admin.click("button", "Follow the settings again")
		admin.see(".ask", "ck goes from shadow to on")
		admin.confirmWith("The trial went well")
		admin.see("#mode tr", "ada", "The trial went well")
		wantMode(config.On, 1)

		admin.visit("Connections")
		admin.click("#kill-switch", "")
		admin.confirmWith("Wrong prices reported")
		admin.manage("ck")
		admin.see("#mode", "Merge mode off", "Its own mode is on")
		wantMode(config.Off, 2)

		colleague := site.signIn("admin", "grace")
		colleague.visit("Connections")
		colleague.see("#kill-switch-card", "Engaged", "by ada", "Wrong prices reported")
		colleague.click("#kill-switch", "")
		colleague.confirmWith("False alarm")
		admin.catchUp()
		admin.see("#mode tr", "grace", "False alarm")
		wantMode(config.On, 1)
	})
}

func TestOnReplicasTwoAdminsLoseNoSynonyms(t *testing.T) {
	onReplicas(t, func(_ *testing.T, site *site) {
		ada, grace := site.signIn("admin", "ada"), site.signIn("admin", "grace")
		ada.manage("hardware")
		grace.manage("hardware")
		ada.fill(synonymsBox, "nut, fastener")
		grace.fill(synonymsBox, "washer, spacer")
		site.overtake(ada, "PUT "+hardwareAPI, "Save the settings", grace.saveSettings)
		ada.see("#settings .fault", "Nothing was saved")
		ada.see(".conflict", "They added: washer, spacer")
		site.wantSynonyms("hardware", []string{"washer", "spacer"})

		ada.click("button", "Keep both changes")
		ada.saveSettings()
		for range replicas {
			site.wantSynonyms("hardware", []string{"washer", "spacer"}, []string{"nut", "fastener"})
		}
		grace.catchUp()
		grace.seeExactly(synonymsBox, "washer, spacer nut, fastener")
	})
}
