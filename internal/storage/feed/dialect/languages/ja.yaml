headers:
  sku: [商品コード, 品番, 品目コード, 製品コード, 商品番号, 品目番号, 製品番号, 商品CD, 品番CD, SKUコード, 型番]
  erp_product_id: [商品ID]
  name: [商品名, 品名, 品目名, 製品名, 商品名称, 名称, 名前]
  upc: [JANコード, JAN, JAN Code, バーコード]
  upc_case: [ITFコード, ITF]
  unit_of_measure: [単位, 販売単位, 単位名]
  list_price:
    [販売単価, 販売価格, 単価, 価格, 売価, 売単価, 単価(税抜), 販売価格(税抜), 価格(税抜), 税抜価格, 税抜単価, 本体価格, 商品単価, 商品価格, 標準価格, 定価, 上代,
     単価(税込), 販売価格(税込), 価格(税込), 税込価格]
  pack: [規格, 規格・サイズ]
  currency: [通貨]
  delete_flag: [削除フラグ]
  sale_status: [ステータス, 販売ステータス, 販売状態, 販売状況, 状態]
  for_sale: [有効]
  not_for_sale: [廃番, 廃盤, 無効, 販売停止]
fallbacks:
  sku: [コード]
  description: [商品説明, 説明]
orders:
  quantity: [数量, 発注数, 発注数量, 注文数, 注文数量, 個数]
  price: [発注単価, 仕入単価]
  total: [金額, 合計]
  remark: [備考, 納期]
words:
  "yes": [はい, ○]
  "no": [いいえ]
  for_sale: [有効, 販売中, 公開]
  not_for_sale: [無効, 廃番, 廃盤, 終売, 販売終了, 販売停止, 販売中止, 取扱終了, 非公開, 削除]
