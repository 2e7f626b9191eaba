# The whole receipt in one question, with no spans to choose among. See task.yaml for those.
name: receipts
schema: schema.json
prompt: prompt.txt
unit: document
extract:
  strategy: page
  max-tokens: 200
  examples:
    - text: |
        KEDAI BUKU CENDANA SDN BHD
        (402117-P)
        NO 8, JALAN KENARI 3,
        47100 PUCHONG, SELANGOR
        DATE: 04/06/2017 11:02
        SUBTOTAL
        12.26
        TOTAL INCL. GST
        13.00
        CASH
        20.00
      data:
        company: KEDAI BUKU CENDANA SDN BHD
        date: 04/06/2017
        address: NO 8, JALAN KENARI 3, 47100 PUCHONG, SELANGOR
        total: "13.00"
compare:
  records: .
  fields:
    company: {with: exact}
    date: {with: exact}
    address: {with: exact}
    total: {with: exact}
