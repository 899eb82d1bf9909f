// What is set aside, in order.
// Returns: parcel, kind
MATCH (parcel:GraphwordsParcel)
WITH parcel ORDER BY parcel.sequence
RETURN id(parcel) AS parcel, parcel.kind AS kind
