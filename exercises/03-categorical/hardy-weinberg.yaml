title:
  en: Counting genes
  ko: 유전자 세기
topics: [categorical, score]
prompt:
  en: >-
    Snapdragons are red (1), pink (2) or white (3) according to whether they carry two, one or no
    copies of an allele. Under random mating, the frequency $p$ of the allele fixes all three
    probabilities.
  ko: >-
    금어초의 꽃은 어떤 대립유전자가 두 개이면 빨강(1), 한 개이면 분홍(2), 없으면 흰색(3)입니다.
    무작위로 교배하면 대립유전자의 빈도 $p$가 세 확률을 모두 정합니다.
model:
  probabilities: [p^2, 2p (1 - p), (1 - p)^2]
  parameters: [0 <= p <= 1]
counts: {1: 19, 2: 20, 3: 11}
parts:
  - ask: mle
    mistakes:
      - answer: sqrt(19/50)
        reason: one-category-only
        feedback:
          en: That uses the red plants alone. The pink ones carry the allele too.
          ko: 빨간 꽃만 썼습니다. 분홍 꽃에도 그 대립유전자가 있습니다.
    explanation:
      en: The estimate is the share of the allele among all 100 gene copies.
      ko: 추정값은 유전자 100개 중 그 대립유전자의 비율입니다.
