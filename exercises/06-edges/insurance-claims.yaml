title:
  en: One at an edge, one at a peak
  ko: 하나는 경계, 하나는 봉우리
topics: [pareto, boundary]
prompt:
  en: >-
    An insurer reports only claims above an undisclosed threshold $x_m$, and their sizes follow a
    power law. The amounts are in thousands.
  ko: >-
    보험사는 공개하지 않은 기준액 $x_m$ 이상의 청구만 보고하며, 금액은 거듭제곱 법칙을 따릅니다.
    단위는 백만 원입니다.
model: pareto
data: [3, 6, 4, 12]
parts:
  - ask: mle
    of: xm
  - ask: mle
    of: alpha
