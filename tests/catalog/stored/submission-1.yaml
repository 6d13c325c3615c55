format: 1
student: "007"
quiz: week-3
submitted: "2027-03-04T05:10:00Z"
answers:
  coin:
    mu: "\\frac{3}{4}"
    choice: A
problems:
  coin:
    seed: "926a3ce1dd01d8747c1f"
    fingerprint: "818b79e772925368"
    hints:
      mu: 1
