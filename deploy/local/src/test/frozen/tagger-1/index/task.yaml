name: index
schema: schema.json
extract:
  strategy: tagger
compare:
  records: entries
