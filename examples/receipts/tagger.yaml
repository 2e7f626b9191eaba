# Shop receipts, read by a tagger: each file is one record.
name: receipts
schema: schema.json
unit: document
extract:
  strategy: tagger
  mend: [company, address]     # the same shops come back, so a near miss is the OCR's
compare:
  records: .
  fields:
    company: {with: exact}
    date: {with: exact}
    address: {with: exact}
    total: {with: exact}
