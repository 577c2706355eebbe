// Package versioncolumn loads the page once and then repeats the guarded
// update. After the first conflict the version can never match again.
package versioncolumn

import (
	"errors"
	"time"

	"gorm.io/gorm"
)

// AddFootnote appends a note to a page.
func AddFootnote(db *gorm.DB, id uint, note string) error {
	var page Page
	err := db.First(&page, id).Error
	if err != nil {
		return err
	}
	for range 5 {
		err = saveBody(db, &page, page.Body+"\n"+note) // want "staleread: "
		if !errors.Is(err, errOutdated) {
			return err
		}
		time.Sleep(30 * time.Millisecond)
	}
	return err
}
