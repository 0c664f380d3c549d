-- A space leak: the whole list stays alive between its sum and its length.
main :: IO ()
main = mapM_ (print . mean . enumFromTo 1) [200000, 300000]
  where
    mean xs = sum xs `div` toInteger (length xs)
