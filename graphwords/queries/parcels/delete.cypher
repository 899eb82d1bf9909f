// Remove one parcel.
// Parameters: $parcel
MATCH (parcel:GraphwordsParcel) WHERE id(parcel) = $parcel
DELETE parcel
