# Paris trade directories, read by a tagger: `remblai train` learns the rest from a few pages of truth.
name: trade-directory
schema: schema.json
extract:
  strategy: tagger
  fields:
    addresses.street:
      join: ', '     # the early directories print the district after the number
compare:
  records: entries
  empty: skip
  fields:
    name: {with: levenshtein, normalise: [trim, spaces, dehyphenate]}
    activity: {with: levenshtein, normalise: [trim, spaces, dehyphenate]}
    addresses.street: {with: levenshtein, normalise: [trim, spaces, dehyphenate]}
    addresses.number: {with: exact}
