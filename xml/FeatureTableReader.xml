<ServerManagerConfiguration>
  <ProxyGroup name="internal_sources">
    <SourceProxy name="FeatureTableReaderCore" class="vtkFeatureTableReader">
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1">
        <FileListDomain name="files"/>
        <Documentation>The file to read.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="Delimiter" command="SetDelimiter" number_of_elements="1"
                         default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Comma"/>
          <Entry value="2" text="Semicolon"/>
          <Entry value="3" text="Tab"/>
          <Entry value="4" text="Bar"/>
          <Entry value="5" text="Spaces"/>
        </EnumerationDomain>
        <Documentation>What separates the cells of a row.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="DecimalMark" label="Decimal Mark" command="SetDecimalMark"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Point"/>
          <Entry value="2" text="Comma"/>
        </EnumerationDomain>
        <Documentation>Whether one and a half is written 1.5 or 1,5. The other mark may group
        thousands.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Header" command="SetHeader" number_of_elements="1"
                         default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Present"/>
          <Entry value="2" text="Absent"/>
        </EnumerationDomain>
        <Documentation>Whether a row above the data names the columns.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="JoinColumns" label="Join Columns" command="SetJoinColumns"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Read the features as one column, called Features. Turn this on for a file
        with thousands of columns, which otherwise stalls the spreadsheet and the panels. Text and
        identifiers stay separate.</Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="Encoding" command="SetEncoding" number_of_elements="1"
                            default_values="" panel_visibility="advanced">
        <Documentation>The encoding of the file, such as windows-1252 or Shift_JIS. If empty, it is
        detected. Set it if letters come out wrong.</Documentation>
      </StringVectorProperty>
    </SourceProxy>
  </ProxyGroup>

  <ProxyGroup name="sources">
    <!-- OpenDataFile takes the first reader by name, so this one must sort after CSVReader. -->
    <SourceProxy name="FeatureTableReader" label="Feature Table Reader" class="vtkFileSeriesReader"
                 si_class="vtkSIMetaReaderProxy" file_name_method="SetFileName">
      <Documentation short_help="Read delimited text, with NaN for missing values."
                     long_help="Read a table from delimited text, with NaN for missing values.">
        Reads comma, semicolon, tab, bar and space separated text. It finds the encoding, the
        delimiter, decimal commas and the header by itself, and passes over titles, comments and
        blank rows. Empty cells and words such as NA become NaN.
      </Documentation>
      <StringVectorProperty name="FileName" label="File Name" command="AddFileName"
                            clean_command="RemoveAllFileNames" repeat_command="1"
                            number_of_elements="1" animateable="0" panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>The file to read. Several files become time steps.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="FileNameInfo" command="GetCurrentFileName" information_only="1">
        <SimpleStringInformationHelper/>
        <Documentation>The file of the current time step.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The time of each file.</Documentation>
      </DoubleVectorProperty>
      <SubProxy>
        <Proxy name="Reader" proxygroup="internal_sources" proxyname="FeatureTableReaderCore"/>
        <ExposedProperties>
          <Property name="Delimiter"/>
          <Property name="DecimalMark"/>
          <Property name="Header"/>
          <Property name="JoinColumns"/>
          <Property name="Encoding"/>
        </ExposedProperties>
      </SubProxy>
      <Hints>
        <View type="SpreadSheetView"/>
        <ReaderFactory extensions="csv tsv txt CSV TSV TXT"
                       file_description="Feature Table (missing values as NaN)"/>
      </Hints>
    </SourceProxy>

    <!-- The same reader, by a name that sorts after ParaView's for these suffixes (xyzreader). -->
    <SourceProxy name="zColumnTextReader" label="Column Text Reader" class="vtkFileSeriesReader"
                 si_class="vtkSIMetaReaderProxy" file_name_method="SetFileName"
                 base_proxygroup="sources" base_proxyname="FeatureTableReader">
      <Documentation short_help="Read columns of numbers from .xyz, .pts and .dat files."
                     long_help="Read columns of numbers from .xyz, .pts and .dat files as a table.">
        The Feature Table Reader, as it is offered for .xyz, .pts and .dat files.
      </Documentation>
      <Hints>
        <View type="SpreadSheetView"/>
        <ReaderFactory extensions="xyz pts dat XYZ PTS DAT"
                       file_description="Columns of numbers (missing values as NaN)"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
