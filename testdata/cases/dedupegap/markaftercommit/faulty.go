// Package markaftercommit commits the effect and only then records the event
// as processed. A crash in between makes the redelivery add the units again.
package markaftercommit

import "gorm.io/gorm"

// Handle applies one scan.
func Handle(db *gorm.DB, s Scan) error {
	var seen int64
	if err := db.Model(&ProcessedEvent{}).Where("event_id = ?", s.EventID).Count(&seen).Error; err != nil {
		return err
	}
	if seen > 0 {
		return nil
	}
	err := db.Transaction(func(tx *gorm.DB) error {
		return addUnits(tx, s) // want "dedupegap: "
	})
	if err != nil {
		return err
	}
	return db.Create(&ProcessedEvent{EventID: s.EventID}).Error
}
