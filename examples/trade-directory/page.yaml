# The whole page in one question, for a model that is large enough. See task.yaml for entries.
name: trade-directory
schema: schema.json
prompt: prompt.txt
extract:
  strategy: page
  examples:
    - text: |
        Vasselin (Mme), lingère, r. du Bac, 14.
        Tissandier jeune, St Merry, 31.
      data:
        entries:
          - {name: Vasselin (Mme), activity: lingère, addresses: [{street: r. du Bac, number: "14"}]}
          - {name: Tissandier jeune, activity: "", addresses: [{street: St Merry, number: "31"}]}
compare:
  records: entries
  empty: skip
  fields:
    name: {with: levenshtein, normalise: [trim, spaces, dehyphenate]}
    activity: {with: levenshtein, normalise: [trim, spaces, dehyphenate]}
    addresses.street: {with: levenshtein, normalise: [trim, spaces, dehyphenate]}
    addresses.number: {with: exact}
