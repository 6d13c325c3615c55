title:
  en: A classifier that is too good
  ko: 너무 잘 맞는 분류기
topics: [regression, existence]
prompt:
  en: >-
    Each row is a student's hours of revision, and 1 for a pass. Think about ever steeper curves
    through the gap in the hours.
  ko: >-
    각 행은 학생의 복습 시간과 합격 여부(합격이면 1)입니다. 두 무리 사이를 지나는 곡선이 점점
    가팔라지면 어떻게 될지 생각해 보세요.
model: logistic-regression
data: [[1, 0], [2, 0], [3, 0], [5, 1], [6, 1]]
