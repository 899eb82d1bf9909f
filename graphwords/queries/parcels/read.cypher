// One parcel's content.
// Parameters: $parcel
// Returns: content
MATCH (parcel:GraphwordsParcel) WHERE id(parcel) = $parcel
RETURN parcel.content AS content
